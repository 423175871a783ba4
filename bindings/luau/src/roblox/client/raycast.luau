--!strict
-- What a ray meets on this player's screen. It passes through what the server lets a shot pass through.

local common = require("../common")
local instances = require("../instances")

local Players = game:GetService("Players") :: Players

-- How many accessories, tools and corpses one ray is followed through.
local MOST_PASSED = 16

export type RayHit = { position: Vector3, character: Model?, zone: string? }
export type Options = { filter: instances.Filter?, collisionGroup: string? }

local function targetOf(part: Instance): Model?
	local holder = part.Parent
	while holder and holder ~= workspace do
		if instances.isTagged(holder) or holder:FindFirstChildOfClass("Humanoid") then
			return holder :: Model
		end
		holder = holder.Parent
	end
	return nil
end

-- The player's character, and a vehicle that is a target while they sit in it.
local function ownModels(): { Instance }
	local character = Players.LocalPlayer.Character
	local humanoid = character and character:FindFirstChildOfClass("Humanoid") :: Humanoid?
	local seat = humanoid and humanoid.SeatPart
	return { character :: any, seat and targetOf(seat) :: any }
end

return function(origin: Vector3, direction: Vector3, range: number, options: Options): RayHit
	local passed, reach = ownModels(), direction * math.min(range, common.LONGEST_RAY_STUDS)
	for _ = 1, MOST_PASSED do
		local result = workspace:Raycast(origin, reach, common.raycastParams(options.collisionGroup, passed))
		if not result then
			break
		end
		local part, model = result.Instance, targetOf(result.Instance)
		local zone = model and instances.isAlive(model) and select(2, instances.hitboxesOf(model))[part]
		local isWall = not (model and instances.isTagged(model)) and instances.isGeometry(part, options.filter)
		if zone then
			return { position = result.Position, character = model, zone = zone }
		elseif isWall or part == workspace.Terrain then
			return { position = result.Position }
		end
		table.insert(passed, part)
	end
	return { position = origin + reach }
end
