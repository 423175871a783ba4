--!strict
--!native
-- A world's methods that ask about the past, beyond a ray.

local abi = require("../generated/abi")
local channel = require("../abi/channel")
local errors = require("../errors")
local names = require("../abi/names")
local requests = require("../abi/requests")
local results = require("../generated/results")
local trees = require("../abi/trees")
local vectors = require("../abi/vectors")

type Names = names.Names

-- The latest time that the core takes, which it reads as the newest tick.
local NEWEST_MS = 9e15

local calls, input = channel.calls, channel.input
local methods = {}

local function hits(call: abi.Call, world: Names, length: number): any
	local count = channel.call(call, world.handle, length) / abi.HitAt.bytes
	return results.readHits(channel.output, 0, count, world)
end

local function ask(call: abi.Call, world: Names, id: any, other: number, timeMs: any): boolean
	buffer.writeu32(input, abi.QuestionAt.player, names.recent(world.players, id))
	buffer.writeu32(input, abi.QuestionAt.other, other)
	buffer.writef64(input, abi.QuestionAt.timeMs, errors.requireNumber("timeMs", timeMs))
	return channel.call(call, world.handle, abi.QuestionAt.bytes) ~= 0
end

function methods.overlap(world: Names, query: any): any
	return hits(calls.hitreg_overlap, world, requests.shapeQuery(world, query))
end

function methods.sweep(world: Names, query: any): any
	local length = requests.shapeQuery(world, query)
	vectors.write(input, abi.ShapeQueryAt.direction, query.direction)
	buffer.writef32(input, abi.ShapeQueryAt.range, errors.requireNumber("query.range", query.range))
	return hits(calls.hitreg_sweep, world, length)
end

function methods.canSee(world: Names, viewer: any, target: any, timeMs: any): boolean
	local time = if timeMs == nil then NEWEST_MS else timeMs
	return ask(calls.hitreg_can_see, world, viewer, names.recent(world.players, target), time)
end

function methods.visibleTo(world: Names, viewer: any): { any }
	local length = channel.callOn(calls.hitreg_visible_to, world.handle, names.get(world.players, viewer).handle)
	return names.idsOf(world.players, channel.output, length)
end

function methods.visiblePart(world: Names, viewer: any, from: any, to: any): any
	buffer.writeu32(input, abi.LineAt.player, names.get(world.players, viewer).handle)
	vectors.write(input, abi.LineAt.from, from)
	vectors.write(input, abi.LineAt.to, to)
	if channel.call(calls.hitreg_visible_part, world.handle, abi.LineAt.bytes) == 0 then
		return nil
	end
	return { from = vectors.read(channel.output, abi.LineAt.from), to = vectors.read(channel.output, abi.LineAt.to) }
end

function methods.poseAt(world: Names, id: any, timeMs: any): any
	return if ask(calls.hitreg_pose_at, world, id, 0, timeMs) then trees.output() else nil
end

function methods.viewTime(world: Names, shooter: any, claim: any, options: any): number
	channel.call(calls.hitreg_view_time, world.handle, requests.shot(world, shooter, claim, options))
	return buffer.readf64(channel.output, abi.TimeAt.ms)
end

function methods.stats(world: Names, id: any): any
	channel.callOn(calls.hitreg_stats, world.handle, if id == nil then 0 else names.get(world.players, id).handle)
	return trees.output()
end

return methods
