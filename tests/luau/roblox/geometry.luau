-- Parts, Terrain and meshes. Argument: the built model.

local Stage = require("../support/stage")
local bodies = require("../support/engine/bodies")
local events = require("../support/engine/events")
local test = require("../support/test")

local modelFile = ...
local it, near, same, health = test.it, test.near, test.same, Stage.health
local v, FORWARD, WALL = Vector3.new, Vector3.new(0, 0, -1), Vector3.new(10, 10, 1)
local CHEST = Vector3.new(0, 0, -40)

it("parts of every shape stop rays where Roblox has their surfaces", function()
	local stage, size, types = Stage.new(modelFile), v(8, 4, 6), Enum.PartType
	-- From above the point (x, z), the surface is at this height.
	local cases = {
		{ "Part", nil, 3, 2, 2 },
		{ "Seat", nil, 3, 2, 2 },
		{ "TrussPart", nil, 3, 2, 2 },
		{ "VehicleSeat", nil, 3, 2, 2 },
		{ "Part", types.Ball, 1.2, 0, 1.6 },
		{ "Part", types.Cylinder, 3.9, 1.2, 1.6 },
		{ "Part", types.Wedge, 3, 1.5, 1 },
		{ "WedgePart", nil, -3, -1.5, -1 },
		{ "Part", types.CornerWedge, 2, -2.9, 1 },
		{ "CornerWedgePart", nil, 3.9, 1.5, -1 },
	}
	for index, case in cases do
		case.place = CFrame.new(30 * index, 0, 0) * CFrame.Angles(index, 2 * index, 3)
		case.part = stage:part(case[1], size, case.place, { Shape = case[2], Material = Enum.Material.Wood })
	end
	stage:part("WedgePart", v(2048, 0.001, 2048), CFrame.new(0, -500, 0))
	stage:part("WedgePart", v(0.001, 0.001, 2048), CFrame.new(0, -600, 0))
	stage:part("Part", size, CFrame.new(0, 1e9, 0))
	stage:start()
	stage:settle()
	for _, case in cases do
		local impact = stage:raycast(case.place * v(case[3], 9, case[4]), -case.place.UpVector)
		near(impact.position, case.place * v(case[3], case[5], case[4]))
		same({ stage.server:find(impact.id), impact.material }, { case.part, "Wood" })
	end
end)

for name, change in
	{
		["moves"] = function(wall)
			wall.CFrame += v(0, 20, 0)
		end,
		["falls"] = function(wall, stage)
			wall.Anchored = false
			stage.engine:step()
			wall.CFrame += v(0, -20, 0)
		end,
		["shrinks"] = function(wall)
			wall.Size = v(0.1, 0.1, 0.1)
		end,
		["is hidden from rays"] = function(wall)
			wall.CanCollide, wall.CanQuery = false, false
		end,
		["breaks"] = function(wall)
			wall:Destroy()
		end,
	}
do
	it(`a wall that {name} stops shots at the past, and none at the present`, function()
		local stage, shooter, target, wall = Stage.duel(modelFile, function(place)
			return place:part("Part", WALL, CFrame.new(0, 0, -20))
		end)
		stage.engine.clients[shooter].pingSeconds = 0.3
		stage:settle()
		change(wall, stage)
		stage.engine:step()
		same(stage:shoot(shooter, CHEST).hits, {})
		stage:settle()
		local verdict = stage:shoot(shooter, CHEST)
		same(health(target), 90)
		local hitreg = stage.engine.server.modules[stage.package]
		same(hitreg:replay(stage.server.world:captureText(verdict.shot)).matches, true)
	end)
end

it("a wall that appears stops shots from then on", function()
	local stage, shooter = Stage.duel(modelFile)
	stage.engine.clients[shooter].pingSeconds = 0.3
	stage:settle()
	local wall = stage:part("Part", WALL, CFrame.new(0, 0, -20))
	stage.engine:step()
	same(#stage:shoot(shooter, CHEST).hits, 1)
	stage:settle()
	same(stage.server:find(stage:shoot(shooter, CHEST).impacts[1].id), wall)
end)

it("parts past the limit on moving ones block where they are now", function()
	local stage, shooter, target, wall = Stage.duel(modelFile, function(place)
		return place:part("Part", WALL, CFrame.new(30, 0, -20))
	end, { maxMovingParts = 0 })
	wall.CFrame = CFrame.new(0, 0, -20)
	stage:settle()
	same({ stage:shoot(shooter, CHEST).hits, stage:raycast(v(30, 0, 0), FORWARD).struck }, { {}, "nothing" })
	wall:Destroy()
	stage.engine:step()
	stage:shoot(shooter, CHEST)
	same(health(target), 90)
end)

for _, class in { "Terrain", "UnionOperation", "MeshPart" } do
	it(`the engine's Raycast lets {class} stop rays, muzzles, rockets and blasts`, function()
		local stage, shooter, target = Stage.duel(modelFile, function(place)
			for _, z in { -3, -34 } do
				local box = { Size = WALL, CFrame = CFrame.new(0, 0, z) }
				table.insert(
					place.engine.terrain,
					if class == "Terrain" then box else place:part(class, WALL, box.CFrame)
				)
			end
		end)
		local verdict, through = stage:shoot(shooter, CHEST), stage:claim(shooter, CHEST)
		same({ verdict.status, verdict.hits }, { "accepted", {} })
		near(verdict.impacts[1].position.Z, -2.5)
		through.origin += 5 * through.direction
		near(stage:shoot(shooter, nil, through).impacts[1].position.Z, -2.5)
		bodies.move(shooter.Character, CFrame.new(0, 0, -10))
		stage:give(shooter, "Tool", "Rocket")
		stage.engine:step(30)
		same(stage:shoot(shooter, CHEST).status, "accepted")
		stage.engine:step(30)
		same(health(target), 100)
		bodies.move(target.Character, CFrame.new(4, 0, -30))
		stage:settle()
		stage:shoot(shooter, CHEST)
		stage.engine:step(30)
		assert(health(target) < 100, "the blast reaches the near side")
	end)
end

it("a player in a bush can shoot out of it, and a filter can let shots through glass", function()
	local stage, shooter, target = Stage.duel(modelFile, function(place)
		place:part("Part", v(9, 9, 9), CFrame.identity, { CanCollide = false })
		place:part("Part", WALL, CFrame.new(0, 0, -20), { Material = Enum.Material.Glass })
	end, {
		filter = function(part)
			return if part.Material == Enum.Material.Glass then false else nil
		end,
	})
	stage:shoot(shooter, CHEST)
	stage:shoot(target, Vector3.zero)
	same({ health(target), health(shooter), stage.signals }, { 90, 100, {} })
end)

it("a trigger zone, and a hat under a mesh, stop nothing; what a filter passes over still does", function()
	local stage, shooter, target, wall = Stage.duel(modelFile, function(place)
		local mesh, hat = place:part("MeshPart", WALL, CFrame.new(50, 0, 0)), Instance.new("Accessory")
		hat.Parent = mesh
		place:part("Part", WALL, CFrame.new(0, 0, -10), { Parent = hat })
		place:part("Part", v(9, 9, 9), CFrame.new(CHEST), { CanCollide = false, Transparency = 1 })
		return place:part("Part", WALL, CFrame.new(0, 0, -20), { CanCollide = false })
	end, { filter = function() end })
	near(stage:shoot(shooter, CHEST).impacts[1].position.Z, -19.5)
	wall:Destroy()
	stage.engine:step()
	stage:shoot(shooter, CHEST)
	same(health(target), 90)
end)

it("CanQuery hides a part only while CanCollide is off", function()
	local stage, shooter, _, wall = Stage.duel(modelFile, function(place)
		return place:part("Part", WALL, CFrame.new(0, 0, -20), { CanQuery = false })
	end)
	same(stage.server:find(stage:shoot(shooter, CHEST).impacts[1].id), wall)
end)

it("a team's door stops shots, accuses nobody who stands in it, and can be passed by a collision group", function()
	local function prepare(place)
		local physics = place.engine.game:GetService("PhysicsService")
		for _, group in { "Door", "Red", "Bullets" } do
			physics:RegisterCollisionGroup(group)
			physics:CollisionGroupSetCollidable("Door", group, group == "Door")
		end
		place:part("Part", v(10, 10, 4), CFrame.identity, { CollisionGroup = "Door" })
	end
	local stage, shooter, target = Stage.duel(modelFile, prepare)
	same({ #stage:shoot(shooter, CHEST).hits, #stage:shoot(target, Vector3.zero).hits, stage.signals }, { 1, 0, {} })
	stage, _, target = Stage.duel(modelFile, prepare, { collisionGroup = "Bullets" })
	same(#stage:shoot(target, Vector3.zero).hits, 1)
end)

it("shots pass through a wall that their collision group does not collide with, whatever its group", function()
	for _, group in { "Default", "Bullets" } do
		local stage, shooter = Stage.duel(modelFile, function(place)
			local physics = place.engine.game:GetService("PhysicsService")
			physics:RegisterCollisionGroup("Bullets")
			physics:CollisionGroupSetCollidable("Bullets", group, false)
			place:part("Part", WALL, CFrame.new(0, 0, -20), { CollisionGroup = group })
		end, { collisionGroup = "Bullets" })
		same({ group, #stage:shoot(shooter, CHEST).hits }, { group, 1 })
	end
end)

it("shots are judged, and walls stop them, while a large level is being built", function()
	local stage = Stage.new(modelFile)
	for index = 1, 4000 do
		stage:part("Part", WALL, CFrame.new(20 * index, 0, -20))
	end
	events.isBlind = true
	local shooter, isBuilt = stage:enter(1, CFrame.identity), false
	stage:enter(2, CFrame.new(CHEST))
	stage:enter(3, CFrame.new(40, 0, -40))
	local server = stage:as(nil, function(hitreg)
		return hitreg:startServer({ weapons = Stage.WEAPONS, defaultWeapon = "Gun" })
	end)
	stage.engine:spawnThread(function()
		server:waitForLevel()
		isBuilt = true
	end)
	local function hitsOn(point)
		return #server:judge(shooter, stage:claim(shooter, point)).hits
	end
	stage.engine:step(2)
	same({ hitsOn(CHEST), hitsOn(v(40, 0, -40)), isBuilt }, { 1, 0, false })
	stage:as(nil, server.waitForLevel)
	stage:settle()
	same({ hitsOn(CHEST), hitsOn(v(40, 0, -40)), isBuilt }, { 1, 0, true })
end)

it("of many loose parts, any that starts to move is found, and stops shots at its new place all along", function()
	local stage, shooter, _, crates = Stage.duel(modelFile, function(place)
		local all = {}
		for index = 1, 100 do
			all[index] = place:part("Part", WALL, CFrame.new(20 * index, 0, -20), { Anchored = false })
		end
		return all
	end)
	for _, index in { 1, 100 } do
		crates[index].CFrame = CFrame.new(0, 0, -20)
		stage:settle()
		same(stage.server:find(stage:shoot(shooter, CHEST).impacts[1].id), crates[index])
		stage:settle()
		crates[index].CFrame = CFrame.new(0, 50, -20)
		stage.engine:step(3)
		same(stage:shoot(shooter, CHEST).hits, {})
		stage:settle()
		same(#stage:shoot(shooter, CHEST).hits, 1)
	end
end)

it("a material or a zone in the wrong case is named", function()
	local function start(change)
		local weapon = table.clone(Stage.WEAPONS.Gun)
		for key, value in change do
			weapon[key] = value
		end
		local stage, shooter = Stage.duel(modelFile, function(place)
			place:part("Part", WALL, CFrame.new(0, 0, -20), { Material = Enum.Material.Wood })
		end, { weapons = { Gun = weapon } })
		stage:shoot(shooter, CHEST)
		stage:settle()
		return table.concat(stage.engine.warnings, " ")
	end
	same(start({ multipliers = { head = 3 }, penetration = { materials = { Wood = 2 } } }), "")
	assert(string.find(start({ multipliers = { Head = 3 } }), '"Head"'), "the zone")
	assert(string.find(start({ penetration = { materials = { wood = 2 } } }), '"wood"'), "the material")
end)

it("a rocket that claims to start beyond a mesh blows up on the near side", function()
	local stage, shooter = Stage.duel(modelFile, function(place)
		place:part("MeshPart", v(40, 40, 1), CFrame.new(0, 0, -1.5))
	end, { defaultWeapon = "Rocket" })
	local victim, claim = stage:enter(3, CFrame.new(0, 0, -7)), stage:claim(shooter, CHEST)
	stage:settle()
	claim.origin, claim.clientTimeMs = v(0, 1.5, -3), stage:nowMs()
	same(stage:shoot(shooter, nil, claim).status, "accepted")
	stage.engine:step(30)
	same(health(victim), 100)
end)

it("a mesh stops a shot behind any number of trigger zones, and so does one on which the filter fails", function()
	local stage, shooter, target = Stage.duel(modelFile, function(place)
		for index = 1, 80 do
			place:part("Part", v(9, 9, 0.1), CFrame.new(0, 0, -2 - index / 5), { CanCollide = false, Transparency = 1 })
		end
		place:part("MeshPart", WALL, CFrame.new(0, 0, -20), { Name = "Cursed" })
	end, {
		filter = function(part)
			assert(part.Name ~= "Cursed", "no such attribute")
		end,
	})
	stage:shoot(shooter, CHEST)
	same({ health(target), string.match(stage.engine.warnings[1], "no such attribute") }, { 100, "no such attribute" })
end)

it("a map that comes after the start leaves room for a door to be rewound", function()
	local stage, shooter = Stage.duel(modelFile, nil, { maxMovingParts = 16 })
	stage.engine.clients[shooter].pingSeconds = 0.3
	for index = 1, 20 do
		stage:part("Part", WALL, CFrame.new(20 * index, 0, -20))
	end
	stage.engine:step(240)
	local door = stage:part("Part", WALL, CFrame.new(0, 0, -20))
	stage.engine:step(30)
	door.CFrame = CFrame.new(0, 50, -20)
	stage.engine:step()
	same(stage:shoot(shooter, CHEST).hits, {})
	same(stage:shoot(shooter, v(20, 0, -20)).impacts[1].struck, "geometry")
end)
