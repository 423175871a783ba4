-- Collision groups and data stores.

local runner = require("@runner")
local threads = require("./threads")

local LONGEST_KEY, LONGEST_VALUE = 50, 4_194_304

local services = {}
local groups, apart, stores = {}, {}, {}

function services.collide(one, other)
	return not apart[`{one} {other}`]
end

runner.addMethod("PhysicsService", "RegisterCollisionGroup", function(_, name)
	table.insert(groups, { name = name })
end)
runner.addMethod("PhysicsService", "GetRegisteredCollisionGroups", function()
	return groups
end)
runner.addMethod("PhysicsService", "CollisionGroupSetCollidable", function(_, one, other, collides)
	apart[`{one} {other}`], apart[`{other} {one}`] = not collides, not collides
end)
runner.addMethod("PhysicsService", "CollisionGroupsAreCollidable", function(_, one, other)
	return services.collide(one, other)
end)

runner.addMethod("DataStoreService", "GetDataStore", function(_, name)
	local kept = stores[name] or {}
	stores[name] = kept
	return {
		SetAsync = function(_, key, value)
			assert(#key <= LONGEST_KEY, "the key is too long")
			assert(
				type(value) ~= "string" or (#value <= LONGEST_VALUE and utf8.len(value)),
				"the value cannot be stored"
			)
			threads.task.wait(0.1)
			kept[key] = value
		end,
		GetAsync = function(_, key)
			threads.task.wait(0.1)
			return kept[key]
		end,
	}
end)

function services.reset()
	groups, apart, stores = { { name = "Default" } }, {}, {}
end

return services
