-- A place with the built model in it, a server, and the means to shoot.

local Engine = require("./engine")
local bodies = require("./engine/bodies")
local runner = require("@runner")

local WEAPONS = {
	Gun = { damage = 10, range = 2000, cooldownMs = 0 },
	Sniper = { damage = 100, range = 2000, cooldownMs = 0, magazine = 1, reloadMs = 0 },
	Rocket = {
		damage = 30,
		range = 500,
		cooldownMs = 0,
		projectile = { speed = 120, splash = { radius = 12, damage = 20 } },
	},
}

local Stage = { WEAPONS = WEAPONS }
Stage.__index = Stage

function Stage.new(modelFile, game, makeBody, clock)
	local engine = Engine.new(game or Instance.new("DataModel"), makeBody, clock)
	local package = runner.readModel(modelFile)[1]
	package.Parent = engine.game:GetService("ReplicatedStorage")
	return setmetatable(
		{ engine = engine, package = package, verdicts = {}, kills = {}, signals = {}, sequence = 0 },
		Stage
	)
end

function Stage:part(class, size, cframe, properties)
	local part = Instance.new(class)
	part.Anchored, part.Size, part.CFrame, part.Parent = true, size, cframe, self.engine.workspace
	for name, value in properties or {} do
		part[name] = value
	end
	return part
end

function Stage:start(options)
	local all = { weapons = WEAPONS, defaultWeapon = "Gun", impacts = true }
	for name, list in { onVerdict = self.verdicts, onKill = self.kills, onSignal = self.signals } do
		all[name] = function(_, subject)
			table.insert(list, subject)
		end
	end
	for name, value in options or {} do
		all[name] = value
	end
	self.server = self:as(nil, function(hitreg)
		local server = hitreg:startServer(all)
		server:waitForLevel()
		return server
	end)
	return self.server
end

function Stage:startClient(player, options)
	local all = { weapons = WEAPONS, defaultWeapon = "Gun" }
	for name, value in options or {} do
		all[name] = value
	end
	return self:as(player, function(hitreg)
		return hitreg:startClient(all)
	end)
end

-- Calls a function on a player's client, or with no player on the server. It is given the package.
function Stage:as(player, body)
	return self.engine:on(if player then self.engine.clients[player] else self.engine.server, function(requireThere)
		return body(requireThere(self.package))
	end)
end

function Stage:give(player, class, name, attributes)
	local item = Instance.new(class)
	for attribute, value in attributes or {} do
		item:SetAttribute(attribute, value)
	end
	item.Name, item.Parent = name or class, player.Character
	return item
end

-- An R6 body that is no player's.
function Stage:dummy(place)
	local model = bodies.r6()
	bodies.move(model, place)
	model.Humanoid.Health, model.Parent = 100, self.engine.workspace
	return model
end

-- A shooter at the origin, and a target 40 studs ahead.
function Stage.duel(modelFile, prepare, options)
	local stage = Stage.new(modelFile)
	local prepared = prepare and prepare(stage)
	stage:start(options)
	local shooter, target = stage:enter(-1, CFrame.identity), stage:enter(7_000_000_001, CFrame.new(0, 0, -40))
	stage:settle()
	return stage, shooter, target, prepared
end

function Stage.health(player)
	return player.Character.Humanoid.Health
end

function Stage:enter(userId, place, pingSeconds)
	local player = self.engine:join(userId, pingSeconds)
	self.engine:spawn(player, place)
	return player
end

function Stage:nowMs()
	return 1000 * self.engine.workspace:GetServerTimeNow()
end

-- Long enough for the preset's rewind to see the present.
function Stage:settle()
	self.engine:step(15)
end

function Stage:claim(shooter, point)
	local origin = shooter.Character.Head.CFrame.Position
	self.sequence += 1
	return { sequence = self.sequence, clientTimeMs = self:nowMs(), origin = origin, direction = (point - origin).Unit }
end

-- Through the remote. Returns the verdict, once it has been settled.
function Stage:shoot(shooter, point, claim)
	local count = #self.verdicts
	self.engine:send(shooter, claim or self:claim(shooter, point))
	repeat
		self.engine:step()
	until #self.verdicts > count
	return self.verdicts[count + 1]
end

function Stage:raycast(origin, direction, agoMs)
	return self.server.world:raycast({
		origin = origin,
		direction = direction,
		range = 2000,
		timeMs = self:nowMs() - (agoMs or 0),
	})
end

return Stage
