-- Runs the program that was written against release 0.1.0. Given the built model, it runs the part for Roblox.

local program = require("../released/program")
local test = require("./support/test")

local modelFile = ...

if not modelFile then
	for name, part in program.parts do
		test.it(`the released program: {name}`, part)
	end
	return
end

test.it("the released program: a server and a client", function()
	local stage = require("./support/stage").new(modelFile)
	local npc, log = stage:dummy(CFrame.new(0, 0, -40)), {}
	npc.Humanoid.Health, npc.Torso.Anchored = 20, true
	local server = stage:as(nil, function(hitreg)
		return program.startServer(hitreg, npc, log)
	end)
	local player = stage:enter(1, CFrame.identity)
	local client = stage:as(player, function(hitreg)
		return program.startClient(hitreg, Vector3.new(0, 1.5, -40), log)
	end)
	stage:settle()
	for _, act in { program.fire, program.stopClient } do
		stage:as(player, function()
			act(client)
		end)
		stage:settle()
	end
	stage:as(nil, function()
		program.cheat(server, player)
	end)
	stage:settle()
	server:stop()
	table.sort(log)
	test.same(log, {
		"hit in the head",
		"kill",
		"marker 1 confirmed, headshot true",
		"marker 1 predicted, headshot true",
		"shot by Gun with 1 ray",
		"signal farOrigin",
		"standing watched",
		"verdict accepted",
		"verdict rejected",
	})
end)
