-- The Roblox adapter on the stand-in for the engine, beside a plain rewind there. Arguments: the built model, the scene's file,
-- the plain rewind's script and the part to measure. It prints milliseconds. The engine's own work is left out: its Raycast finds nothing at once.

local Stage = require("../../tests/luau/support/stage")
local bodies = require("../../tests/luau/support/engine/bodies")
local events = require("../../tests/luau/support/engine/events")
local json = require("../../tests/luau/support/json")
local runner = require("@runner")
local threads = require("../../tests/luau/support/engine/threads")

local modelFile, sceneFile, recorderFile, part = ...
local scene = json.decode(runner.readFile(sceneFile))
local PLAYERS, FRAMES, ROUNDS, LOOSE_PARTS, LARGE_PLACE = 20, 60, 5, 5000, 22_000
local WEAPONS = { Gun = scene.weapon }

for _, hitbox in scene.rig.hitboxes do
	local size, position = hitbox.shape.size, hitbox.position
	hitbox.shape.size, hitbox.position =
		Vector3.new(size.x, size.y, size.z), Vector3.new(position.x, position.y, position.z)
end

local function createStage(parts, properties)
	local stage = Stage.new(modelFile, nil, function()
		return bodies.r15(scene.rig)
	end, os.clock)
	events.isBlind, stage.engine.raycast = true, function() end
	for index = 1, parts do
		local place = CFrame.new(math.random(2000), -math.random(10, 100), math.random(2000))
			* CFrame.Angles(0, index, 0)
		stage:part(if index % 6 == 0 then "WedgePart" else "Part", Vector3.new(4, 2 + index % 9, 6), place, properties)
	end
	return stage
end

local function enter(stage, count)
	local players = {}
	for id = 1, count do
		players[id] = stage:enter(id, CFrame.new(10 * id, 0, 0), 0.1)
	end
	return players
end

-- The mean and the 90th percentile of the best round's Heartbeats, while everyone runs.
local function timeFrames(stage, players)
	local heartbeat, best = events.of(stage.engine.game:GetService("RunService"), "Heartbeat"), { mean = math.huge }
	for _ = 1, ROUNDS do
		local times, total = {}, 0
		for frame = 1, FRAMES do
			threads.seconds += 1 / 60
			for id, player in players do
				bodies.move(
					player.Character,
					CFrame.new(10 * id, 0, 0) * CFrame.Angles(0, 6 * threads.seconds, 0) * CFrame.new(2.5, 0, 0)
				)
			end
			local began = os.clock()
			heartbeat:fireOn(nil, 1 / 60)
			times[frame] = 1000 * (os.clock() - began)
			total += times[frame]
		end
		table.sort(times)
		best = if total / FRAMES < best.mean
			then { mean = total / FRAMES, slow = times[math.floor(0.9 * FRAMES)] }
			else best
	end
	assert(#threads.errors == 0, threads.errors[1])
	return best
end

local measures = {}

function measures.adapter()
	local stage = createStage(850)
	stage:start({ weapons = WEAPONS })
	local players = enter(stage, PLAYERS)
	local found = timeFrames(stage, players)
	assert(#stage.server.world:scene().players == PLAYERS, "everyone was recorded")
	return found
end

function measures.plain()
	local stage = createStage(0)
	local players, script = enter(stage, PLAYERS), Instance.new("Script")
	script.Source, script.Parent = runner.readFile(recorderFile), stage.engine.game:GetService("ServerScriptService")
	stage.engine:startScripts()
	return timeFrames(stage, players)
end

function measures.idle()
	local stage = createStage(LOOSE_PARTS, { Anchored = false })
	stage:start({ weapons = WEAPONS })
	return timeFrames(stage, {})
end

-- A frame lasts a sixtieth of a second, or as long as its work.
local function timeStart(playerCount)
	local stage, seconds, isBuilt = createStage(LARGE_PLACE), 0, false
	local function frame(work)
		local began = os.clock()
		work()
		seconds += math.max(1 / 60, os.clock() - began)
	end
	enter(stage, playerCount)
	local server
	frame(function()
		server = stage:as(nil, function(hitreg)
			return hitreg:startServer({ weapons = WEAPONS, defaultWeapon = "Gun" })
		end)
	end)
	local judging = seconds
	stage.engine:spawnThread(function()
		server:waitForLevel()
		isBuilt = true
	end)
	while not isBuilt do
		frame(function()
			stage.engine:step()
		end)
	end
	return { judging = 1000 * judging, built = 1000 * seconds }
end

function measures.start()
	return timeStart(0)
end

function measures.busyStart()
	return timeStart(2)
end

function measures.firstShot()
	local stage = createStage(0)
	stage:start({ weapons = WEAPONS })
	local shooter = enter(stage, 2)[1]
	local began = os.clock()
	local client = stage:startClient(shooter, { weapons = WEAPONS })
	local start = 1000 * (os.clock() - began)
	stage:settle()
	return stage:as(shooter, function()
		local fired = os.clock()
		assert(client:fire(), "it fired")
		return { shot = 1000 * (os.clock() - fired), start = start }
	end)
end

print(json.encode(measures[part]()))
