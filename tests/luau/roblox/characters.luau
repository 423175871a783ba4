-- Characters, and the server as a whole. Argument: the built model.

local Stage = require("../support/stage")
local bodies = require("../support/engine/bodies")
local hostile = require("../support/hostile")
local test = require("../support/test")

local modelFile = ...
local it, near, raises, same, health = test.it, test.near, test.raises, test.same, Stage.health
local v, FORWARD = Vector3.new, Vector3.new(0, 0, -1)
local CHEST, HEAD = Vector3.new(0, 0, -40), Vector3.new(0, 1.5, -40)

it("a hit takes health through the Humanoid, and the dead are not hit until they respawn", function()
	local stage, shooter, target = Stage.duel(modelFile)
	same(stage:shoot(shooter, HEAD).hits[1].target, target.UserId)
	same(health(target), 80)
	stage:give(shooter, "Tool", "Sniper")
	stage.engine:step()
	stage:shoot(shooter, CHEST)
	same({ health(target), stage.kills, stage.server.world:player(target.UserId).alive }, { -20, { target }, false })
	stage.engine:step(40)
	same(stage:shoot(target, Vector3.zero).reason, "shooterDead")
	same(stage:shoot(shooter, CHEST).status, "rejected")
	stage.engine:send(shooter, "reload")
	same(stage:shoot(shooter, CHEST).hits, {})
	shooter.Character.Sniper:Destroy()
	stage.engine:spawn(target, CFrame.new(CHEST))
	stage:settle()
	stage:shoot(shooter, v(1.5, 0, -40))
	same(health(target), 92.5)
end)

it("a shot at a life that has just been replaced does not hurt the next", function()
	local stage, shooter, target = Stage.duel(modelFile)
	same(#stage.server:fire(shooter, stage:claim(shooter, CHEST)).hits, 1)
	stage.engine:spawn(target, CFrame.new(CHEST))
	stage.engine:step()
	same(stage:shoot(shooter, CHEST).hits[1].outcome, "earlierLife")
	same(health(target), 100)
end)

it("a runner is rewound by the shooter's ping", function()
	local stage = Stage.duel(modelFile)
	local shooter, runner = stage:enter(3, CFrame.new(0, 50, 0), 0.2), stage:enter(4, CFrame.new(0, 50, -40))
	local frame = 0
	stage.engine.game:GetService("RunService").Heartbeat:Connect(function()
		frame += 1
		bodies.move(runner.Character, CFrame.new(frame / 2, 50, -40))
	end)
	stage.engine:step(40)
	-- What a client sees is the interpolation delay and half a round trip old: twelve frames.
	same(#stage:shoot(shooter, v((frame - 12) / 2, 50, -40)).hits, 1)
	same(#stage:shoot(shooter, v(frame / 2, 50, -40)).hits, 0)
	same(stage.signals, {})
end)

it("nothing is blended across a teleport", function()
	local stage, _, target = Stage.duel(modelFile)
	bodies.move(target.Character, CFrame.new(100, 0, -40))
	stage:settle()
	for agoMs = 0, 300, 2 do
		same(stage:raycast(v(50, 0, 0), FORWARD, agoMs).struck, "nothing")
	end
end)

it("team-mates and ForceFields stop shots and take no damage", function()
	local stage, shooter, target = Stage.duel(modelFile)
	local team, field = Instance.new("Team"), stage:give(target, "ForceField")
	stage:settle()
	same(stage:shoot(shooter, CHEST).hits[1].outcome, "shielded")
	field:Destroy()
	team.Parent = stage.engine.game:GetService("Teams")
	shooter.Team, shooter.Neutral, target.Team, target.Neutral = team, false, team, false
	stage:settle()
	same(stage:shoot(shooter, CHEST).hits[1].outcome, "friendly")
	same(health(target), 100)
	target.Neutral = true
	stage:settle()
	stage:shoot(shooter, CHEST)
	same(health(target), 90)
end)

it("a hat 2 wide on a head 1.2 wide is no hitbox and no wall", function()
	local stage, shooter, target = Stage.duel(modelFile)
	stage:part(
		"Part",
		v(2, 2, 2),
		CFrame.new(HEAD),
		{ Name = "Handle", Anchored = false, Parent = stage:give(target, "Accessory") }
	)
	stage:settle()
	same(stage:shoot(shooter, HEAD).hits[1].zone, "head")
	local verdict = stage:shoot(shooter, HEAD + v(0.9, 0, 0))
	same({ verdict.hits, verdict.impacts[1].struck }, { {}, "nothing" })
end)

it("an avatar that grows is hit at its new size", function()
	local stage, _, target = Stage.duel(modelFile)
	bodies.move(target.Character, CFrame.new(CHEST), 2)
	stage:settle()
	near(stage:raycast(v(1, 3.9, -20), FORWARD).position.Z, -40 + 1.2 + 0.1)
	near(stage:raycast(v(0, 1.5, -20), FORWARD, 300).position.Z, -40 + 0.6 + 0.1)
end)

it("a round can be ended from onKill, even when two kill each other", function()
	local stage, shooter, target
	stage, shooter, target = Stage.duel(modelFile, nil, {
		defaultWeapon = "Sniper",
		onKill = function()
			stage.server:stop()
		end,
	})
	stage.engine:send(target, stage:claim(target, Vector3.zero))
	stage:shoot(shooter, CHEST)
	same({ health(shooter), health(target) }, { 0, 0 })
end)

it("whatever an exploiter sends gets a verdict, and freezes nobody", function()
	local stage, shooter, target = Stage.duel(modelFile)
	local sent = 0
	hostile(function()
		return stage:claim(shooter, v(0, 99, -40))
	end, function(message)
		sent += 1
		stage.engine:send(shooter, message, message)
		stage.engine:step(2)
	end)
	same(#stage.verdicts, sent)
	assert(#stage.signals > 0, "malformed claims are signals")
	bodies.move(shooter.Character, CFrame.new(10, 0, 0))
	shooter.Character["Left Arm"].CFrame = CFrame.new(0 / 0, 0, 0)
	stage:settle()
	same(#stage:shoot(target, v(10, 0, 0)).hits, 1)
end)

it("a flood is cut to the rate, and does not silence others", function()
	local stage, shooter, target = Stage.duel(modelFile, nil, { claimsPerSecond = 20 })
	for _ = 1, 500 do
		stage.engine:send(shooter, stage:claim(shooter, v(0, 99, -40)))
	end
	stage.engine:step()
	same(#stage.verdicts, 20)
	same(#stage:shoot(target, Vector3.zero).hits, 1)
end)

it("a player who leaves in mid-shot is harmless, and their record can still be taken", function()
	local stage, shooter, target = Stage.duel(modelFile)
	local record
	stage.engine.players.PlayerRemoving:Connect(function(player)
		record = stage.server.world:exportRecord(player.UserId)
	end)
	stage.engine:send(shooter, stage:claim(shooter, CHEST))
	stage.engine:leave(shooter)
	stage:settle()
	same({ record.standing, stage.server:find(-1), health(target) }, { "clear", nil, 100 })
	stage:enter(-1, CFrame.identity)
	stage:settle()
	same(#stage:shoot(target, Vector3.zero).hits, 1)
end)

it("wrong options are named before anything starts, and a stopped server can start again", function()
	local stage = Stage.new(modelFile)
	raises("unknownField", '"onKil"', stage.start, stage, { onKil = print })
	raises("notFound", "options.defaultWeapon", stage.start, stage, { defaultWeapon = "Fist" })
	raises("missingField", 'options.weapons["Gun"]', stage.start, stage, { weapons = { Gun = { damage = 1 } } })
	raises("unknownField", "maxRewind", stage.start, stage, { config = { maxRewind = 1 } })
	stage:start()
	raises("duplicate", "running already", stage.start, stage)
	local shooter, target = stage:enter(1, CFrame.identity), stage:enter(2, CFrame.new(CHEST))
	stage:settle()
	stage.server:stop()
	stage:start()
	stage:settle()
	stage:shoot(shooter, CHEST)
	same(health(target), 90)
end)

it("a server that is stopped as it starts leaves no world behind", function()
	local seconds, worlds = 0, {}
	-- By this clock, each step of the start takes a frame.
	local stage = Stage.new(modelFile, nil, nil, function()
		seconds += 1
		return seconds
	end)
	stage.engine:on(stage.engine.server, function(requireThere)
		local functions = requireThere(stage.package.functions)
		local createWorld = functions.createWorld
		function functions.createWorld(options)
			table.insert(worlds, createWorld(options))
			return worlds[#worlds]
		end
		local server = requireThere(stage.package):startServer({ weapons = {} })
		server:stop()
		server:waitForLevel()
	end)
	same(#worlds, 2)
	for _, world in worlds do
		raises("disposed", "world", world.tick, world, 1e6)
	end
end)

it("a rig goes with the last avatar of its size", function()
	local stage, shooter, target = Stage.duel(modelFile)
	local rigs = (stage.server.world :: any).names.rigsByName
	for step = 1, 40 do
		stage.engine:spawn(target, CFrame.new(CHEST))
		bodies.move(target.Character, CFrame.new(CHEST), 1 + step / 50)
		stage.engine:step(3)
	end
	stage:settle()
	local count = 0
	for _ in rigs do
		count += 1
	end
	same({ count, #stage:shoot(shooter, CHEST).hits }, { 3, 1 })
end)

it("a game's own PlayerAdded may name the Player first, and an error joins with text", function()
	local stage = Stage.duel(modelFile)
	local world, ammo = stage.server.world, nil
	stage.engine.players.PlayerAdded:Connect(function(player)
		world:importRecord(player, world:exportRecord(-1))
		world:equip(player.UserId, "Sniper")
		ammo = world:ammo(player)
	end)
	stage:enter(5, CFrame.new(9, 0, 0))
	stage.engine:step()
	same(ammo.loaded, 1)
	local _, problem = pcall(world.ammo, world, Instance.new("Model"))
	same("failed: " .. problem, 'failed: HitregError: id: there is no player "Model" in this world; add it first')
end)
