-- A game that keeps its own remote and damage, and the hooks for one that keeps a part. Argument: the built model.

local Stage = require("../support/stage")
local hostile = require("../support/hostile")
local test = require("../support/test")

local modelFile = ...
local it, near, raises, same, health = test.it, test.near, test.raises, test.same, Stage.health
local v, FORWARD, WALL = Vector3.new, Vector3.new(0, 0, -1), Vector3.new(10, 10, 1)
local CHEST, HEAD = Vector3.new(0, 0, -40), Vector3.new(0, 1.5, -40)

local function addMesh(stage)
	return stage:part("MeshPart", WALL, CFrame.new(0, 0, -20))
end

it("judge gives a verdict with every option of fire, and deals no damage", function()
	local stage, shooter, target = Stage.duel(modelFile, nil, { remote = false })
	local behind, settled = stage:enter(3, CFrame.new(0, 1.5, -60)), {}
	stage:settle()
	local function judge(options)
		return stage.server:judge(shooter, stage:claim(shooter, HEAD), options)
	end
	same(judge({ damageScale = 0.5 }).hits[1].damage, 10)
	same(judge({ ignore = target }).hits[1].target, behind.UserId)
	same(judge({ directions = { v(0, 1, -1).Unit } }).hits, {})
	same(judge({ impacts = false }).impacts, nil)
	judge({
		weapon = "Rocket",
		onHit = function(who, hit)
			table.insert(settled, { who, hit.weapon })
		end,
	})
	stage.engine:step(40)
	same({ settled, health(target) }, { { { target, "Rocket" } }, 100 })
	same(stage.package.Parent:FindFirstChild("HitregRemote"), nil)
	raises("unknownField", '"damagescale"', judge, { damagescale = 2 })
	raises("notFound", "options.weapon", judge, { weapon = "Fist" })
end)

it("whatever is handed to judge gets a verdict", function()
	local stage, shooter = Stage.duel(modelFile)
	local statuses = {}
	hostile(function()
		local claim = stage:claim(shooter, v(0, 99, -40))
		claim.seen, claim.input = { target = 7_000_000_001, position = CHEST }, "touch"
		return claim
	end, function(message)
		statuses[stage.server:judge(shooter, message, { weapon = "Gun" }).status] = true
		stage.engine:step()
	end)
	same(statuses, { accepted = true, rejected = true })
end)

it("a player who has gone from touch back to a mouse is held to a new aim limit", function()
	local stage, shooter =
		Stage.duel(modelFile, nil, { weapons = { Gun = { damage = 1, range = 99, cooldownMs = 0 } } })
	local function fire(point, input)
		local claim = stage:claim(shooter, point)
		claim.input = input
		return stage:shoot(shooter, nil, claim).reason or "accepted"
	end
	local function turn(input)
		stage:settle()
		fire(CHEST, input)
		return fire(v(40, 3, -40), input)
	end
	same({ turn("touch"), turn("mouse") }, { "accepted", "accepted" })
	stage.server.world:updateConfig({ maxAimStepDegrees = 1 })
	same(turn("mouse"), "aimSnap")
end)

it("a mesh stops the world's own shots and questions", function()
	local stage, shooter, target, mesh = Stage.duel(modelFile, addMesh)
	local world, ball = stage.server.world, { type = "sphere", radius = 1 }
	local function ask()
		local ray = { origin = Vector3.zero, direction = FORWARD, range = 99, timeMs = stage:nowMs(), ignore = shooter }
		return {
			#stage.server:judge(shooter, stage:claim(shooter, CHEST)).hits > 0,
			#world:fire(shooter, stage:claim(shooter, CHEST)).hits > 0,
			world:hitTest(ray) ~= nil,
			world:raycast(ray).struck == "player",
			world:canSee(shooter, target),
			#world:overlap({ shape = ball, position = CHEST, from = Vector3.zero, timeMs = ray.timeMs }) > 0,
			#world:sweep({
				shape = ball,
				position = ray.origin,
				direction = FORWARD,
				range = 99,
				timeMs = ray.timeMs,
				ignore = shooter,
			}) > 0,
		}
	end
	same(ask(), table.create(7, false))
	stage.engine:step()
	same(health(target), 100)
	mesh:Destroy()
	same(ask(), table.create(7, true))
end)

it("canHit spares a target from shots and blasts, and applyDamage takes the place of TakeDamage", function()
	local isSafe, dealt = true, {}
	local stage, shooter, target = Stage.duel(modelFile, nil, {
		canHit = function()
			return not isSafe
		end,
		applyDamage = function(from, to, hit)
			table.insert(dealt, { from, to, hit.damage })
		end,
	})
	stage.server.world:explode(CHEST, { radius = 5, damage = 5 }, { by = shooter })
	same({ stage:shoot(shooter, CHEST).hits, dealt }, { {}, {} })
	isSafe = false
	stage:shoot(shooter, CHEST)
	same({ dealt, health(target) }, { { { shooter, target, 10 } }, 100 })
end)

it("a canHit that fails spares the target, and says why", function()
	local stage, shooter, target = Stage.duel(modelFile, nil, {
		canHit = function()
			error("no party")
		end,
	})
	stage:shoot(shooter, CHEST)
	same({ health(target), string.match(stage.engine.warnings[1], "no party") }, { 100, "no party" })
end)

it("a swing that lasts hits once, and not through a mesh", function()
	local volume =
		{ shape = { type = "box", size = v(8, 5, 8) }, position = v(0, 0, -4), delayMs = 50, durationMs = 200 }
	local sword = { damage = 30, range = 9, cooldownMs = 0, multipliers = { head = 1, limb = 1 }, volume = volume }
	local stage, shooter = Stage.duel(modelFile, function(place)
		place:part("MeshPart", v(4, 9, 0.5), CFrame.new(-2.5, 0, -3))
	end, { weapons = { Gun = sword } })
	local open, hidden = stage:enter(3, CFrame.new(3, 0, -6)), stage:enter(4, CFrame.new(-3.5, 0, -6))
	stage:settle()
	stage:shoot(shooter, CHEST)
	stage.engine:step(30)
	same({ health(open), health(hidden) }, { 70, 100 })
end)

it("the host's blast is stopped by a mesh, and its damage reaches the Humanoid", function()
	local stage, shooter, target = Stage.duel(modelFile, addMesh)
	stage.server.world:explode(v(0, 0, -15), { radius = 50, damage = 40 }, { weapon = "barrel" })
	stage.engine:step()
	same({ health(shooter) < 100, health(target) }, { true, 100 })
	stage.server.world:damage(target, 100, { by = shooter })
	stage.engine:step()
	same({ health(target), stage.kills }, { 0, { target } })
end)

it("a grenade bounces off Terrain, and a script steers a rocket round a mesh", function()
	local grenade = { speed = 60, lifetimeMs = 600, bounce = { restitution = 1 } }
	local weapons =
		{ Gun = { damage = 30, range = 999, cooldownMs = 0, projectile = grenade }, Rocket = Stage.WEAPONS.Rocket }
	local landed
	local stage, shooter, target = Stage.duel(modelFile, function(place)
		addMesh(place)
		table.insert(place.engine.terrain, { Size = WALL, CFrame = CFrame.new(20, 0, -20) })
	end, {
		weapons = weapons,
		onLanding = function(_, _, impact)
			landed = impact.position
		end,
	})
	local world = stage.server.world
	world:launch("Gun", { origin = v(20, 0, 0), direction = FORWARD, by = shooter })
	stage.engine:step(45)
	-- 19.5 studs out, and the rest of 36 back.
	near(landed, v(20, 0, -3), 1.5)
	local shot = world:launch("Rocket", { origin = v(0, 3, 0), direction = v(0, 1, -1), by = shooter })
	for _ = 1, 60 do
		stage.engine:step()
		for _, step in world:projectileSteps() do
			if step.to.Z < -22 then
				world:steer(shot, step.ray, { velocity = (CHEST - step.to).Unit * 120 })
			end
		end
	end
	assert(health(target) < 100, "the rocket came down on its target")
end)

it("a weapon that the game names has no draw or swap, and is not left in the player's hand", function()
	local slow = { damage = 50, range = 99, cooldownMs = 2000, drawMs = 500 }
	local stage, shooter, target =
		Stage.duel(modelFile, nil, { weapons = { Gun = Stage.WEAPONS.Gun, Slow = slow, Other = slow } })
	local function judge(weapon)
		stage.engine:step(3)
		local verdict = stage.server:judge(shooter, stage:claim(shooter, CHEST), { weapon = weapon })
		return verdict.reason or verdict.hits[1].damage
	end
	stage.server.world:updateWeapon("Other", { damage = 7 })
	same({ judge("Slow"), judge("Other"), judge("Slow") }, { 50, 7, "fireRate" })
	for _, named in { false, "Gun", "Other#named" } do
		local claim = stage:claim(shooter, CHEST)
		claim.weapon = named or nil
		stage:shoot(shooter, nil, claim)
	end
	same(health(target), 70)
end)

it("a crowd's shotguns are all judged at once", function()
	local shotgun =
		{ damage = 1, range = 99, cooldownMs = 0, spread = { pattern = "horizontal", count = 60, degrees = 1 } }
	local stage, shooter = Stage.duel(modelFile, nil, { weapons = { Gun = shotgun }, remote = false })
	for _ = 1, 5 do
		same(#stage.server:judge(shooter, stage:claim(shooter, CHEST)).hits, 60)
	end
end)

it("a blast with no attacker, or one who has left, is nobody's kill; and a shot by them is rejected", function()
	local stage, shooter, target = Stage.duel(modelFile)
	local claim = stage:claim(shooter, CHEST)
	stage.engine:leave(shooter)
	stage:settle()
	for _, cause in { {}, { by = shooter } } do
		stage.server.world:explode(CHEST, { radius = 9, damage = 60 }, cause)
		stage.engine:step()
	end
	same(
		{ health(target) <= 0, stage.kills, stage.server:judge(shooter, claim).reason },
		{ true, {}, "unknownShooter" }
	)
end)
