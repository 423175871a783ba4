-- Models as targets, and Tools as weapons. Argument: the built model.

local Stage = require("../support/stage")
local test = require("../support/test")

local modelFile = ...
local it, raises, same, health = test.it, test.raises, test.same, Stage.health
local v = Vector3.new
local CHEST, HEAD = Vector3.new(0, 0, -40), Vector3.new(0, 1.5, -40)

it("an NPC is hit, fires, and is forgotten with its Model", function()
	local stage, shooter, _, npc = Stage.duel(modelFile, function(place)
		local model = place:dummy(CFrame.new(20, 0, 0))
		model.Torso.Anchored = true
		return model
	end)
	stage.server:addNpc(npc, { weapon = "Gun" })
	stage:settle()
	local id = stage:shoot(shooter, v(20, 1.5, 0)).hits[1].target
	stage.server:fire(npc, { sequence = 1, direction = v(-1, 0, 0) })
	stage.engine:step()
	same({ stage.server:find(id), npc.Humanoid.Health, health(shooter) }, { npc, 80, 80 })
	npc:Destroy()
	stage.engine:step(3)
	same(stage.server:find(id), nil)
end)

-- A hull and a turret, with no Humanoid.
local function tank(stage, place)
	local model = Instance.new("Model")
	model.Name, model.Parent = "Tank", stage.engine.workspace
	model.PrimaryPart = stage:part("MeshPart", v(8, 3, 12), place, { Name = "Hull", Parent = model, Anchored = false })
	stage:part("Part", v(3, 2, 3), place + v(0, 2.5, 0), { Name = "Turret", Parent = model, Anchored = false })
	model.Turret:SetAttribute("HitregZone", "head")
	return model
end

it("a tagged vehicle is hit by its zones, and is a wall again without its tag", function()
	local hits = {}
	local stage, shooter, _, model = Stage.duel(modelFile, function(place)
		return tank(place, CFrame.new(30, 0, 0))
	end, {
		onHit = function(_, target, hit)
			table.insert(hits, `{target.Name} {hit.hitbox} {hit.damage}`)
		end,
	})
	model:AddTag("HitregTarget")
	stage:settle()
	stage:shoot(shooter, v(30, 0, 0))
	stage:shoot(shooter, v(30, 3, 0))
	model:RemoveTag("HitregTarget")
	stage:settle()
	same(stage:shoot(shooter, v(30, 3, 0)).impacts[1].struck, "geometry")
	same(hits, { "Tank Hull 10", "Tank Turret 20" })
end)

it("a driver shoots out of their own vehicle", function()
	local stage, shooter, target = Stage.duel(modelFile)
	local model = tank(stage, CFrame.new(0, 1, 0))
	shooter.Character.Humanoid.SeatPart =
		stage:part("VehicleSeat", Vector3.one, CFrame.new(0, -1, 0), { Parent = model })
	stage.server:addTarget(model)
	stage:settle()
	stage:shoot(shooter, CHEST)
	same({ health(target), stage.signals }, { 90, {} })
end)

it("a Model that cannot be read says why", function()
	local stage = Stage.duel(modelFile)
	local bare, misspelt, ornate =
		Instance.new("Model"), tank(stage, CFrame.new(30, 0, 0)), tank(stage, CFrame.new(60, 0, 0))
	bare.Parent = stage.engine.workspace
	misspelt.Turret:SetAttribute("HitregZone", "Head")
	for index = 1, 70 do
		stage:part("Part", Vector3.one, CFrame.new(60, index, 0), { Parent = ornate })
	end
	for model, words in { [bare] = "no part that can be hit", [misspelt] = 'spell it "head"', [ornate] = "72 parts" } do
		raises("invalidValue", words, stage.server.addTarget, stage.server, model)
		model:AddTag("HitregTarget")
		stage:settle()
		assert(string.find(table.remove(stage.engine.warnings), words, 1, true), words)
	end
end)

it("an NPC is on a player's team by its Team, its name or its attribute", function()
	local stage, shooter = Stage.duel(modelFile)
	local team = Instance.new("Team")
	team.Name, team.Parent = "Red", stage.engine.game:GetService("Teams")
	shooter.Team, shooter.Neutral = team, false
	local outcomes = {}
	for index, given in { team, "Red", "attribute", "Blue" } do
		local npc = stage:dummy(CFrame.new(20 * index, 0, -20))
		npc:SetAttribute("HitregTeam", if given == "attribute" then "Red" else nil)
		stage.server:addTarget(npc, { team = if given == "attribute" then nil else given })
		stage:settle()
		outcomes[index] = stage:shoot(shooter, v(20 * index, 0, -20)).hits[1].outcome
	end
	same(outcomes, { "friendly", "friendly", "friendly", "damage" })
end)

local RIFLE = { Rifle = { damage = 10, range = 99, cooldownMs = 0, magazine = 3, reloadMs = 100 } }

it("a Tool names its weapon and its stats by attributes, on the server and the client alike", function()
	local stage, shooter, target = Stage.duel(modelFile, nil, { weapons = RIFLE, defaultWeapon = "Rifle" })
	local client = stage:startClient(shooter, { weapons = RIFLE, defaultWeapon = "Rifle" })
	local tool = stage:give(shooter, "Tool", "Old Faithful", { HitregWeapon = "Rifle", HitregMultipliers_Head = 4 })
	local function fireAt(point)
		stage.engine:lookAt(shooter, point)
		stage:settle()
		stage:as(shooter, client.fire)
		stage:settle()
		return health(target)
	end
	same(fireAt(HEAD), 60)
	tool:SetAttribute("HitregDamage", 1)
	same({ fireAt(CHEST), tool:GetAttribute("HitregLoaded"), stage.engine.warnings }, { 59, 1, {} })
	tool:SetAttribute("HitregDamge", 1)
	stage:settle()
	assert(string.find(stage.engine.warnings[1], "Old Faithful.*damge"), stage.engine.warnings[1])
end)

it("a change to a weapon reaches a Tool that has stats of its own, and leaves those as they are", function()
	local stage, shooter, target = Stage.duel(modelFile, nil, { weapons = RIFLE, defaultWeapon = "Rifle" })
	local tool = stage:give(shooter, "Tool", "Rifle", { HitregMultipliers_Head = 4 })
	stage:settle()
	stage.server.world:updateWeapon("Rifle", { damage = 2, magazine = 60, multipliers = { head = 1, body = 3 } })
	tool:SetAttribute("HitregLoaded", 60)
	for _, point in { HEAD, CHEST } do
		stage:settle()
		stage:shoot(shooter, point)
	end
	same({ health(target), tool:GetAttribute("HitregLoaded"), stage.engine.warnings }, { 100 - 2 * 4 - 2 * 3, 58, {} })
end)

it("rounds follow the Tool: two of one name have their own, and one that changes hands keeps its own", function()
	local stage, shooter, target = Stage.duel(modelFile, nil, { weapons = RIFLE, defaultWeapon = "Rifle" })
	local first, backpack = stage:give(shooter, "Tool", "Rifle"), Instance.new("Folder")
	local function empty(player)
		local fired = 0
		stage:settle()
		while stage:shoot(player, v(0, 99, -20)).status == "accepted" do
			fired += 1
		end
		return fired
	end
	stage:settle()
	stage:shoot(shooter, CHEST)
	first.Parent = backpack
	local second = stage:give(shooter, "Tool", "Rifle")
	same(empty(shooter), 3)
	first.Parent = target.Character
	same(empty(target), 2)
	second.Parent = backpack
	stage:settle()
	second.Parent = shooter.Character
	same(empty(shooter), 0)
end)

it("rounds that the game writes on a Tool in hand are taken up, and its last holder cannot write on it", function()
	local weapons = { Rifle = { damage = 1, range = 99, cooldownMs = 0, magazine = 3, reserve = 0, reloadMs = 0 } }
	local stage, shooter, target = Stage.duel(modelFile, nil, { weapons = weapons, defaultWeapon = "Rifle" })
	local tool = stage:give(shooter, "Tool", "Rifle")
	stage:settle()
	tool:SetAttribute("HitregSpare", 50)
	stage:shoot(shooter, CHEST)
	stage:settle()
	same(stage.server.world:ammo(shooter), { loaded = 2, reserve = 50 })
	tool.Parent, shooter.Character.Parent = target.Character, stage.package.Parent
	stage:settle()
	stage:shoot(target, v(0, 99, 0))
	stage.engine:send(shooter, "reload")
	stage:settle()
	same(tool:GetAttribute("HitregLoaded"), 1)
end)

it("a Tool's own rate is let through the remote", function()
	local stage, shooter =
		Stage.duel(modelFile, nil, { weapons = { Gun = { damage = 0, range = 99, cooldownMs = 300 } } })
	stage:give(shooter, "Tool", "Gun", { HitregCooldownMs = 16 })
	stage.engine:step(60)
	for _ = 1, 120 do
		stage.engine:send(shooter, stage:claim(shooter, v(0, 99, 0)))
		stage.engine:step()
	end
	same(#stage.verdicts, 120)
end)

it("a player who takes a tagged Model for their character does not shoot themselves", function()
	local stage, shooter, target = Stage.duel(modelFile)
	local model = stage:dummy(CFrame.new(0, 0, -9))
	model:AddTag("HitregTarget")
	stage:settle()
	shooter.Character, stage.engine.owners[model] = model, shooter
	stage:settle()
	stage:shoot(shooter, CHEST)
	same({ health(shooter), health(target) }, { 100, 90 })
end)

it("a tagged Model is a wall until it can be read", function()
	local stage, shooter = Stage.duel(modelFile)
	local model = tank(stage, CFrame.new(0, 0, -20))
	model.Turret:SetAttribute("HitregZone", "Head")
	model:AddTag("HitregTarget")
	stage:settle()
	same(stage:shoot(shooter, CHEST).impacts[1].struck, "geometry")
	model.Turret:SetAttribute("HitregZone", "head")
	stage:settle()
	same(stage:shoot(shooter, CHEST).hits[1].hitbox, "Hull")
end)

it("a tagged NPC can be given a weapon that was added to the world", function()
	local stage, shooter = Stage.duel(modelFile)
	local npc = stage:dummy(CFrame.new(20, 0, 0))
	npc:AddTag("HitregTarget")
	stage:settle()
	stage.server.world:addWeapon("Claw", { damage = 5, range = 99, cooldownMs = 0 })
	stage.server:addTarget(npc, { weapon = "Claw" })
	stage:settle()
	stage.server:fire(npc, { sequence = 1, direction = v(-1, 0, 0) })
	stage.engine:step()
	same(health(shooter), 90)
end)
