--!strict
-- What the server and the client must agree on.

local errors = require("../errors")

local MOST_ROUND_TRIP_MS = 10_000

local common = {
	-- In ReplicatedStorage. A client sends it a Vector3 for its aim, RELOAD, or a claim; and is sent each confirmed hit.
	REMOTE = "HitregRemote",
	-- Beside it. A client is sent its weapon's status, and nil at each spawn.
	STATUS_REMOTE = "HitregStatus",
	RELOAD = "reload",
	-- The engine casts no further.
	LONGEST_RAY_STUDS = 15_000,
}

function common.teamId(team: Team): string
	return `{team.Name}, {team.TeamColor}`
end

function common.teamOf(player: Player): Team?
	return if player.Neutral then nil else player.Team
end

function common.nowMs(): number
	return 1000 * workspace:GetServerTimeNow()
end

function common.roundTripMs(player: Player): number
	return math.clamp(math.round(1000 * player:GetNetworkPing()), 0, MOST_ROUND_TRIP_MS)
end

function common.raycastParams(group: string?, passed: { Instance }): RaycastParams
	local params = RaycastParams.new()
	params.FilterType, params.IgnoreWater = Enum.RaycastFilterType.Exclude, true
	params.CollisionGroup, params.FilterDescendantsInstances = group or "Default", passed
	return params
end

function common.checkOptions(options: any, values: { string }, callbacks: { string })
	errors.requireKeys("options", options, table.move(callbacks, 1, #callbacks, #values + 1, table.clone(values)))
	errors.requireFunctions("options", options, callbacks)
	errors.requireTable("options.weapons", options.weapons)
	if options.collisionGroup ~= nil and type(options.collisionGroup) ~= "string" then
		errors.wrongType("options.collisionGroup", "a group's name", options.collisionGroup)
	elseif options.defaultWeapon ~= nil and options.weapons[options.defaultWeapon] == nil then
		errors.raise(
			"notFound",
			`options.defaultWeapon: {errors.describe(options.defaultWeapon)} is not in options.weapons`
		)
	end
end

function common.disconnect(connections: { RBXScriptConnection })
	for _, connection in connections do
		connection:Disconnect()
	end
	table.clear(connections)
end

return common
