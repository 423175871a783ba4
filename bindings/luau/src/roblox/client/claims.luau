--!strict
-- Makes this player's claims. It needs none of the core.

local aim = require("./aim")
local common = require("../common")
local errors = require("../../errors")
local instances = require("../instances")

local CollectionService = game:GetService("CollectionService") :: CollectionService
local Players = game:GetService("Players") :: Players

-- The server counts each number once, so it goes on rising if a client is started again.
local claims = { sequence = 0 }

-- What the player shoots from, while they are alive.
function claims.head(): BasePart?
	local character = Players.LocalPlayer.Character
	if character and instances.isAlive(character) then
		return instances.partOf(character, "Head") or instances.rootOf(character)
	end
	return nil
end

-- The living target whose root is at the least angle from the ray. One that has not streamed in has no root.
local function nearestTarget(origin: Vector3, direction: Vector3): Model?
	local nearest, bestCosine = nil, 0
	local function consider(model: any)
		local root = model and model:IsA("Model") and model:IsDescendantOf(workspace) and instances.rootOf(model)
		local cosine = if root then (root.CFrame.Position - origin).Unit:Dot(direction) else 0
		if cosine > bestCosine and instances.isAlive(model) then
			nearest, bestCosine = model, cosine
		end
	end
	for _, other in Players:GetPlayers() do
		consider(other ~= Players.LocalPlayer and other.Character)
	end
	for _, tag in { instances.TAG, instances.ADDED_TAG } do
		for _, model in CollectionService:GetTagged(tag) do
			consider(model)
		end
	end
	return nearest
end

-- A UserId for a player, and for any other target its Model.
function claims.idOf(model: Model): any
	local player = Players:GetPlayerFromCharacter(model)
	return if player then player.UserId else model
end

-- `hit` is whom the ray struck, if that is known.
function claims.next(origin: Vector3, direction: Vector3, hit: Model?): any
	local isTarget = hit and (Players:GetPlayerFromCharacter(hit) or instances.isTagged(hit))
	local model = if isTarget then hit else nearestTarget(origin, direction)
	local root = model and instances.rootOf(model)
	claims.sequence += 1
	return {
		sequence = claims.sequence,
		clientTimeMs = common.nowMs(),
		origin = origin,
		direction = direction,
		seen = if model and root then { target = claims.idOf(model), position = root.CFrame.Position } else nil,
		input = aim.input(),
	}
end

function claims.create(given: any): any
	local options: any, head = given or {}, claims.head()
	errors.requireKeys("options", options, { "origin", "direction", "tap" })
	for key, value in options do
		local wanted = if key == "tap" then "Vector2" else "Vector3"
		if typeof(value) ~= wanted then
			errors.wrongType(`options.{key}`, `a {wanted}`, value)
		end
	end
	if not head then
		return nil
	end
	local origin, look = options.origin or head.CFrame.Position, head.CFrame.LookVector
	local wanted: Vector3 = options.direction or Vector3.zero
	local direction = if wanted.Magnitude > 0
		then wanted.Unit
		else aim.towards(origin, aim.point(head, options.tap, {}), look)
	return claims.next(origin, direction, nil)
end

return claims
