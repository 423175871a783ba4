--!strict
-- The engine's Raycast, for the geometry that the core does not have. It is told only to pass over the targets, so
-- nothing here grows with the place: whatever else a ray meets is looked up when it is met.

local common = require("../common")
local geometry = require("./geometry")
local players = require("./players")

export type Obstacle = { result: RaycastResult, distance: number }

export type Engine = {
	geometry: geometry.Geometry,
	players: players.Registry,
	params: RaycastParams,
	models: { Instance },
	-- Of the players, when those were listed.
	revision: number,
}

local MOST_LISTED, MOST_PASSED, JUST_INSIDE = 16, 1024, 0.01

local engine = {}

function engine.new(parts: geometry.Geometry, all: players.Registry): Engine
	local params = common.raycastParams(parts.group, {})
	return { geometry = parts, players = all, params = params, models = {}, revision = 0 }
end

local function listModels(self: Engine)
	self.models, self.revision = {}, self.players.revision
	for _, entry in self.players.list do
		if entry.model and not entry.isWall then
			table.insert(self.models, entry.model)
		end
	end
	self.params.FilterDescendantsInstances = self.models
end

-- The first thing between two points that only the engine knows.
function engine.cast(self: Engine, from: Vector3, to: Vector3): Obstacle?
	if self.revision ~= self.players.revision then
		listModels(self)
	end
	local start, params, passed, length = from, self.params, nil, (to - from).Magnitude
	local direction, left = (to - from) * (1 / length), math.min(length, common.LONGEST_RAY_STUDS)
	for count = 1, MOST_PASSED do
		local result = left > 0 and workspace:Raycast(start, direction * left, params)
		if not result then
			break
		elseif count == MOST_PASSED or geometry.isLeftToEngine(self.geometry, result.Instance) then
			return { result = result, distance = (result.Position - from).Magnitude }
		elseif count > MOST_LISTED or result.Instance:FindFirstChildWhichIsA("BasePart", true) then
			-- To pass over a part is to pass over its descendants too. But a ray ignores what it starts in.
			start, left = result.Position + direction * JUST_INSIDE, left - result.Distance - JUST_INSIDE
		else
			passed = passed or table.clone(self.models)
			table.insert(passed :: any, result.Instance)
			params = common.raycastParams(self.geometry.group, passed :: any)
		end
	end
	return nil
end

-- Whether it hides a point from another that may lie on one of its surfaces, as a blast does.
function engine.hides(self: Engine, point: Vector3, from: Vector3): boolean
	local obstacle = engine.cast(self, point, from)
	return obstacle ~= nil and obstacle.distance < (from - point).Magnitude - 2 * JUST_INSIDE
end

return engine
