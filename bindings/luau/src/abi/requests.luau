--!strict
--!native
--!optimize 2
-- Writes the per-tick and per-shot inputs. Each writer returns the input's length.

local abi = require("../generated/abi")
local channel = require("./channel")
local errors = require("../errors")
local names = require("./names")
local vectors = require("./vectors")

local ClaimAt, ClaimFlag, PoseAt, PoseFlag, QueryAt = abi.ClaimAt, abi.ClaimFlag, abi.PoseAt, abi.PoseFlag, abi.QueryAt
local numberOrNaN, writeVector, writeCFrame = vectors.numberOrNaN, vectors.write, vectors.writeCFrame
local input = channel.input

local PART_BYTES = 28
local UNTURNED = { 0, 0, 0, 1 }
local FIRE_OPTIONS = { "receivedMs", "ignore", "spreadScale", "damageScale", "impacts", "directions" }
local SHAPE_KEYS = { "shape", "cframe", "position", "timeMs", "ignore", "rotation", "from", "direction", "range" }
local ZERO = { 0, 0, 0 }
local NO_RAY = {}
local POSES_KEYS = { "positions", "rotations", "aims", "eyes", "parts" }

local requests = { FIRE_OPTIONS = FIRE_OPTIONS }

-- Writes a vector that may be left out, and returns its flag if it was not.
local function optional(at: number, value: any, flag: number): number
	if value == nil then
		return 0
	end
	writeVector(input, at, value)
	return flag
end

local function writeParts(at: number, parts: any): number
	local isFlat = type(parts) == "table" and type(parts[1]) == "number"
	local length = if type(parts) == "table"
		then #parts * (if isFlat then 4 else PART_BYTES)
		elseif type(parts) == "buffer" then buffer.len(parts)
		else math.huge
	if length > PART_BYTES * abi.Limit.hitboxes or length % 4 ~= 0 then
		errors.wrongType("pose.parts", "a CFrame, or 7 numbers, for each hitbox", parts)
	elseif type(parts) == "buffer" then
		buffer.copy(input, at, parts)
	elseif isFlat then
		for index = 1, #parts do
			buffer.writef32(input, at + 4 * (index - 1), numberOrNaN(parts[index]))
		end
	else
		for index = 1, #parts do
			writeCFrame(input, at + PART_BYTES * (index - 1), parts[index])
		end
	end
	return length
end

function requests.pose(player: number, pose: any, stance: number): number
	if pose.cframe ~= nil then
		writeCFrame(input, PoseAt.position, pose.cframe)
	elseif pose.position ~= nil then
		writeVector(input, PoseAt.position, pose.position)
		vectors.writeRotation(input, PoseAt.rotation, if pose.rotation == nil then UNTURNED else pose.rotation)
	else
		errors.raise("missingField", "pose.position: is required, or else pose.cframe")
	end
	local length = PoseAt.bytes
	local flags = optional(PoseAt.aim, pose.aim, PoseFlag.aim) + optional(PoseAt.eye, pose.eye, PoseFlag.eye)
	if pose.parts ~= nil then
		flags += PoseFlag.parts
		length += writeParts(length, pose.parts)
	elseif pose.animation then
		flags += PoseFlag.animated
		length += abi.AnimationAt.bytes
	end
	buffer.writeu32(input, PoseAt.player, player)
	buffer.writeu32(input, PoseAt.flags, flags + (if pose.emoting then PoseFlag.emoting else 0))
	buffer.writeu32(input, PoseAt.stance, stance)
	return length
end

-- It may be longer than the usual input, so it has a buffer of its own.
function requests.poses(players: names.Registry, ids: any, poses: any): buffer
	errors.requireTable("ids", ids)
	errors.requireKeys("poses", poses, POSES_KEYS)
	local at = abi.PosesAt.bytes + 4 * #ids
	local length = at
	for _, key in POSES_KEYS do
		if poses[key] ~= nil and (type(poses[key]) ~= "buffer" or buffer.len(poses[key]) % 4 ~= 0) then
			errors.wrongType(`poses.{key}`, "a buffer of f32s", poses[key])
		end
		length += if poses[key] then buffer.len(poses[key]) else 0
	end
	local bytes = buffer.create(length)
	buffer.writeu32(bytes, abi.PosesAt.players, #ids)
	for index = 1, #ids do
		buffer.writeu32(bytes, abi.PosesAt.bytes + 4 * (index - 1), names.get(players, ids[index]).handle)
	end
	for index, key in POSES_KEYS do
		if poses[key] then
			buffer.writeu32(bytes, abi.PosesAt.players + 4 * index, buffer.len(poses[key]) / 4)
			buffer.copy(bytes, at, poses[key])
			at += buffer.len(poses[key])
		end
	end
	return bytes
end

-- Goes after the pose that `requests.pose` then writes.
function requests.animation(animation: any, clip: number, blendClip: number)
	local at, AnimationAt, blend = PoseAt.bytes, abi.AnimationAt, animation.blend
	buffer.writeu32(input, at + AnimationAt.clip, clip)
	buffer.writeu32(input, at + AnimationAt.blendClip, blendClip)
	buffer.writef64(input, at + AnimationAt.timeMs, numberOrNaN(animation.timeMs))
	buffer.writef64(input, at + AnimationAt.blendTimeMs, numberOrNaN(blend and blend.timeMs or animation.timeMs))
	buffer.writef32(input, at + AnimationAt.weight, if blend then numberOrNaN(blend.weight) else 0)
	buffer.writef32(input, at + AnimationAt.aimPitchDegrees, numberOrNaN(animation.aimPitchDegrees or 0))
end

-- An id that is not in the world is passed over, since its player may just have left.
local function writeIgnored(at: number, players: names.Registry, field: string, ignore: any): number
	if ignore == nil then
		return 0
	end
	local ids = if type(ignore) == "table" then ignore else { ignore }
	if #ids > abi.Limit.players then
		errors.raise("limit", `{field}: {#ids} is past the limit of {abi.Limit.players} players`)
	end
	for index, id in ids do
		if type(index) ~= "number" or index > #ids or not names.canName(players, id) then
			errors.wrongType(field, "an id or a list of ids", ignore)
		end
		buffer.writeu32(input, at + 4 * (index - 1), names.handleOf(players, id))
	end
	return 4 * #ids
end

function requests.query(world: names.Names, query: any): number
	errors.requireTable("query", query)
	buffer.writef64(input, QueryAt.timeMs, errors.requireNumber("query.timeMs", query.timeMs))
	buffer.writef32(input, QueryAt.range, errors.requireNumber("query.range", query.range))
	writeVector(input, QueryAt.origin, query.origin)
	writeVector(input, QueryAt.direction, query.direction)
	return QueryAt.bytes + writeIgnored(QueryAt.bytes, world.players, "query.ignore", query.ignore)
end

-- A sweep's query serves for an overlap too.
function requests.shapeQuery(world: names.Names, query: any): number
	errors.requireKeys("query", query, SHAPE_KEYS)
	errors.requireTable("query.shape", query.shape)
	local At, shape = abi.ShapeQueryAt, query.shape
	buffer.writef64(input, At.timeMs, errors.requireNumber("query.timeMs", query.timeMs))
	buffer.writeu32(input, At.kind, (abi.ShapeKind :: any)[shape.type] or abi.NONE)
	buffer.writeu32(input, At.hasFrom, optional(At.from, query.from, 1))
	if shape.type == "box" then
		writeVector(input, At.size, shape.size)
	else
		buffer.writef32(input, At.size, numberOrNaN(shape.radius))
		buffer.writef32(input, At.size + 4, numberOrNaN(shape.length))
	end
	if query.cframe ~= nil then
		writeCFrame(input, At.position, query.cframe)
	else
		writeVector(input, At.position, if query.position == nil then ZERO else query.position)
		vectors.writeRotation(input, At.rotation, if query.rotation == nil then UNTURNED else query.rotation)
	end
	return At.bytes + writeIgnored(At.bytes, world.players, "query.ignore", query.ignore)
end

local function writeDirections(at: number, directions: any): number
	errors.requireTable("options.directions", directions)
	if #directions > abi.Limit.rays then
		errors.raise("limit", `options.directions: {#directions} is past the limit of {abi.Limit.rays} rays`)
	end
	buffer.writeu32(input, at, #directions)
	for index = 1, #directions do
		writeVector(input, at + 4 + vectors.BYTES * (index - 1), directions[index])
	end
	return 4 + vectors.BYTES * #directions
end

local function writeTime(at: number, value: any, flag: number): number
	buffer.writef64(input, at, numberOrNaN(value))
	return if value == nil then 0 else flag
end

local function writeTarget(at: number, players: names.Registry, target: any): number
	buffer.writeu32(input, at, if target == nil then 0 else names.handleOf(players, target))
	return if target == nil or names.canName(players, target) then 0 else ClaimFlag.garbled
end

local function writeRays(players: names.Registry, rays: any): number
	if type(rays) ~= "table" or #rays > abi.Limit.rays or (#rays == 0 and next(rays) ~= nil) then
		return ClaimFlag.garbled
	end
	local flags = ClaimFlag.rays
	for index = 1, #rays do
		local at = ClaimAt.bytes + (index - 1) * abi.ClaimedRayAt.bytes
		local ray = if type(rays[index]) == "table" then rays[index] else NO_RAY
		writeVector(input, at + abi.ClaimedRayAt.position, ray.position)
		flags = bit32.bor(flags, writeTarget(at + abi.ClaimedRayAt.target, players, ray.target))
	end
	buffer.writeu32(input, ClaimAt.rayCount, #rays)
	return flags
end

local function writeSeen(players: names.Registry, seen: any): number
	if type(seen) ~= "table" then
		return ClaimFlag.garbled
	end
	local at = ClaimAt.bytes + buffer.readu32(input, ClaimAt.rayCount) * abi.ClaimedRayAt.bytes
	writeVector(input, at + abi.ClaimedRayAt.position, seen.position)
	return ClaimFlag.seen + writeTarget(at + abi.ClaimedRayAt.target, players, seen.target)
end

-- It looks only at the keys that it knows, so a table's size and depth cost nothing.
local function writeClaim(world: names.Names, claim: any): number
	buffer.writef64(input, ClaimAt.sequence, numberOrNaN(claim.sequence))
	local flags = writeTime(ClaimAt.clientTimeMs, claim.clientTimeMs, ClaimFlag.clientTime)
		+ writeTime(ClaimAt.viewTimeMs, claim.viewTimeMs, ClaimFlag.viewTime)
		+ optional(ClaimAt.origin, claim.origin, ClaimFlag.origin)
		+ optional(ClaimAt.direction, claim.direction, ClaimFlag.direction)
		+ optional(ClaimAt.up, claim.up, ClaimFlag.up)
		+ optional(ClaimAt.camera, claim.camera, ClaimFlag.camera)
		+ writeTarget(ClaimAt.target, world.players, claim.target)
	local weapon, rays, seen = claim.weapon, claim.rays, claim.seen
	if weapon ~= nil then
		buffer.writeu32(input, ClaimAt.weapon, world.weaponNumbers[weapon] or abi.NONE)
		flags = bit32.bor(flags, if type(weapon) == "string" then ClaimFlag.weapon else ClaimFlag.garbled)
	end
	flags = if rays == nil then flags else bit32.bor(flags, writeRays(world.players, rays))
	return if seen == nil then flags else bit32.bor(flags, writeSeen(world.players, seen))
end

local function scale(field: string, value: any): number
	return if value == nil then 1 else errors.requireNumber(field, value)
end

local function writeOptions(options: any): number
	errors.requireKeys("options", options, FIRE_OPTIONS)
	buffer.writef32(input, ClaimAt.spreadScale, scale("options.spreadScale", options.spreadScale))
	buffer.writef64(input, ClaimAt.damageScale, scale("options.damageScale", options.damageScale))
	local wantsImpacts = options.impacts ~= nil and errors.requireBoolean("options.impacts", options.impacts)
	local flags = if wantsImpacts then ClaimFlag.impacts else 0
	if options.receivedMs == nil then
		return flags
	end
	buffer.writef64(input, ClaimAt.receivedMs, errors.requireNumber("options.receivedMs", options.receivedMs))
	return flags + ClaimFlag.received
end

function requests.shot(world: names.Names, shooter: any, claim: any, options: any): number
	buffer.writef64(input, ClaimAt.sequence, numberOrNaN(nil))
	buffer.writeu32(input, ClaimAt.rayCount, 0)
	local flags: number = ClaimFlag.garbled
	if type(claim) == "table" then
		-- Only a metamethod can raise here.
		local isRead, written = pcall(writeClaim, world, claim)
		flags = if isRead then written :: number else ClaimFlag.garbled
	end
	local length = ClaimAt.bytes + buffer.readu32(input, ClaimAt.rayCount) * abi.ClaimedRayAt.bytes
	length += if bit32.btest(flags, ClaimFlag.seen) then abi.ClaimedRayAt.bytes else 0
	if options == nil then
		buffer.writef32(input, ClaimAt.spreadScale, 1)
		buffer.writef64(input, ClaimAt.damageScale, 1)
	else
		flags += writeOptions(options)
		if options.directions ~= nil then
			flags += ClaimFlag.directions
			length += writeDirections(length, options.directions)
		end
		length += writeIgnored(length, world.players, "options.ignore", options.ignore)
	end
	buffer.writeu32(input, ClaimAt.flags, flags)
	buffer.writeu32(input, ClaimAt.shooter, names.handleOf(world.players, shooter))
	return length
end

return requests
