--!strict
-- Levels. Each is handed over a piece at a time and built in short steps, so that a host can pause in between.

local abi = require("./generated/abi")
local channel = require("./abi/channel")
local errors = require("./errors")
local names = require("./abi/names")
local trees = require("./abi/trees")

type Built = { handle: number, names: names.LevelNames }

local SECONDS_BETWEEN_PAUSES = 0.004
local BYTES_A_SOLID = 700

local calls = channel.calls
local built: { [any]: Built } = setmetatable({}, { __mode = "k" }) :: any
local levels = {}

-- A function to call often, which calls `pause` whenever enough time has passed.
local function pacer(pause: (() -> ...any)?): () -> ()
	local since = os.clock()
	return function()
		if pause and os.clock() - since > SECONDS_BETWEEN_PAUSES then
			pause()
			since = os.clock()
		end
	end
end

local function addAll(call: abi.Call, draft: number, field: string, list: any, labels: { names.Label }, pace: () -> ())
	if list == nil then
		return
	elseif type(list) ~= "table" or (#list == 0 and next(list) ~= nil) then
		errors.wrongType(field, "a list", list)
	end
	for index = 1, table.maxn(list) do
		trees.define(call, draft, `{field}[{index}]`, list[index])
		labels[#labels + 1] = { id = list[index].id, material = list[index].material }
		pace()
	end
end

local function build(draft: number, def: any, pace: () -> ()): Built
	local labels: { names.Label } = {}
	addAll(calls.hitreg_draft_add_mesh, draft, "level.meshes", def.meshes, labels, pace)
	local level: names.LevelNames = { labels = labels, meshCount = #labels, solids = {} }
	addAll(calls.hitreg_draft_add_solid, draft, "level.solids", def.solids, labels, pace)
	for index = level.meshCount + 1, #labels do
		if labels[index].id ~= nil then
			level.solids[labels[index].id] = index - level.meshCount - 1
		end
	end
	while channel.call(calls.hitreg_draft_step, draft, 0) == 0 do
		pace()
	end
	return { handle = channel.word(), names = level }
end

function levels.create(def: any, options: any): any
	errors.requireKeys("level", def, { "meshes", "solids" })
	errors.requireKeys("options", options, { "pause" })
	errors.requireFunctions("options", options, { "pause" })
	channel.expect(BYTES_A_SOLID * (if type(def.solids) == "table" then #def.solids else 0))
	channel.call(calls.hitreg_draft_create, 0, 0)
	local draft = channel.word()
	local isBuilt, result = pcall(build, draft, def, pacer(options.pause))
	channel.call(calls.hitreg_draft_dispose, draft, 0)
	if not isBuilt then
		error(result, 0)
	end
	local level = { dispose = channel.disposer(calls.hitreg_level_dispose, result.handle) }
	built[level] = result
	return level
end

-- The handle and the names of a level, or of none.
function levels.find(field: string, level: any): (number, names.LevelNames)
	if level == nil then
		return 0, { labels = {}, meshCount = 0, solids = {} }
	end
	local found = built[level] or errors.raise("invalidValue", `{field}: must come from createLevel`)
	return found.handle, found.names
end

return levels
