--!strict
--!native
-- A world's methods for players. Like all of them, each converts, calls the core, and converts back.

local abi = require("../generated/abi")
local channel = require("../abi/channel")
local errors = require("../errors")
local names = require("../abi/names")
local requests = require("../abi/requests")
local results = require("../generated/results")
local trees = require("../abi/trees")

type Names = names.Names

local calls, input = channel.calls, channel.input
local methods = {}

local function callOn(call: abi.Call, world: Names, id: any): number
	return channel.callOn(call, world.handle, names.get(world.players, id).handle)
end

local function set(call: abi.Call, world: Names, id: any, value: number)
	buffer.writeu32(input, abi.SettingAt.player, names.get(world.players, id).handle)
	buffer.writeu32(input, abi.SettingAt.value, value)
	channel.call(call, world.handle, abi.SettingAt.bytes)
end

function methods.addPlayer(world: Names, id: any, def: any)
	trees.defineAs(calls.hitreg_add_player, world.handle, "id", id, "player", def)
	names.add(world.players, { id = id, handle = channel.word(), rig = world.rigsByName[def.rig] })
end

function methods.updatePlayer(world: Names, id: any, change: any)
	local player = names.get(world.players, id)
	trees.defineFor(calls.hitreg_update_player, world.handle, player.handle, "player", change)
	player.rig = world.rigsByName[change.rig] or player.rig
end

function methods.removePlayer(world: Names, id: any)
	local player = names.get(world.players, id)
	channel.callOn(calls.hitreg_remove_player, world.handle, player.handle)
	names.remove(world.players, player)
end

function methods.equip(world: Names, id: any, weapon: string?)
	if weapon ~= nil then
		trees.define(calls.hitreg_find_weapon, world.handle, "weapon", weapon)
	end
	set(calls.hitreg_equip, world, id, if weapon == nil then abi.NONE else channel.word())
end

function methods.reload(world: Names, id: any): boolean
	callOn(calls.hitreg_reload, world, id)
	return channel.word() ~= 0
end

function methods.cancelReload(world: Names, id: any): boolean
	callOn(calls.hitreg_cancel_reload, world, id)
	return channel.word() ~= 0
end

function methods.ammo(world: Names, id: any): any
	return if callOn(calls.hitreg_ammo, world, id) == 0 then nil else results.readAmmo(channel.output, 0, world)
end

local function rounds(field: string, count: any): number
	return if count == nil then abi.NONE else errors.requireWhole(field, count, 0, abi.NONE - 1)
end

function methods.setAmmo(world: Names, id: any, ammo: any)
	errors.requireKeys("ammo", ammo, { "loaded", "reserve" })
	buffer.writeu32(input, abi.AmmoAt.player, names.get(world.players, id).handle)
	buffer.writeu32(input, abi.AmmoAt.loaded, rounds("ammo.loaded", ammo.loaded))
	buffer.writeu32(input, abi.AmmoAt.reserve, rounds("ammo.reserve", ammo.reserve))
	channel.call(calls.hitreg_set_ammo, world.handle, abi.AmmoAt.bytes)
end

function methods.weaponStatus(world: Names, id: any): any
	if callOn(calls.hitreg_weapon_status, world, id) == 0 then
		return nil
	end
	local bytes, at = channel.output, abi.WeaponStatusAt
	local sequence = buffer.readf64(bytes, at.sequence)
	return {
		weapon = world.weapons[buffer.readu32(bytes, at.weapon) + 1],
		loaded = buffer.readu32(bytes, at.loaded),
		reloadLeftMs = buffer.readf64(bytes, at.reloadLeftMs),
		sequence = if sequence >= 0 then sequence else nil,
	}
end

function methods.setLatency(world: Names, id: any, roundTripMs: number)
	buffer.writeu32(input, abi.LatencyAt.player, names.get(world.players, id).handle)
	buffer.writef64(input, abi.LatencyAt.roundTripMs, errors.requireNumber("roundTripMs", roundTripMs))
	channel.call(calls.hitreg_set_latency, world.handle, abi.LatencyAt.bytes)
end

function methods.allowMotion(world: Names, id: any, allowance: any)
	errors.requireKeys("allowance", allowance, { "speedStuds", "forMs" })
	local speedStuds = errors.requireNumber("allowance.speedStuds", allowance.speedStuds)
	buffer.writeu32(input, abi.AllowanceAt.player, names.get(world.players, id).handle)
	buffer.writef32(input, abi.AllowanceAt.speedStuds, speedStuds)
	buffer.writef64(input, abi.AllowanceAt.forMs, errors.requireNumber("allowance.forMs", allowance.forMs))
	channel.call(calls.hitreg_allow_motion, world.handle, abi.AllowanceAt.bytes)
end

function methods.setShield(world: Names, id: any, on: boolean)
	set(calls.hitreg_set_shield, world, id, if errors.requireBoolean("on", on) then 1 else 0)
end

function methods.setRelevant(world: Names, id: any, relevant: boolean)
	set(calls.hitreg_set_relevant, world, id, if errors.requireBoolean("relevant", relevant) then 1 else 0)
end

function methods.kill(world: Names, id: any)
	callOn(calls.hitreg_kill, world, id)
end

function methods.player(world: Names, id: any): any
	callOn(calls.hitreg_player, world, id)
	return results.readPlayerState(channel.output, 0, world)
end

function methods.exportRecord(world: Names, id: any): any
	callOn(calls.hitreg_export_record, world, id)
	return trees.output()
end

function methods.findings(world: Names, id: any): any
	callOn(calls.hitreg_findings, world, id)
	return trees.output()
end

function methods.importRecord(world: Names, id: any, record: any)
	trees.defineFor(calls.hitreg_import_record, world.handle, names.get(world.players, id).handle, "record", record)
end

local function find(call: abi.Call, world: Names, player: number, known: { [any]: number }, name: any): number
	if known[name] == nil then
		trees.defineFor(call, world.handle, player, "pose", name)
		known[name] = channel.word()
	end
	return known[name]
end

local function animate(world: Names, player: number, clips: { [any]: number }, animation: any)
	errors.requireTable("pose.animation", animation)
	local clip, blendClip = find(calls.hitreg_find_clip, world, player, clips, animation.clip), abi.NONE
	if animation.blend then
		errors.requireTable("pose.animation.blend", animation.blend)
		blendClip = find(calls.hitreg_find_clip, world, player, clips, animation.blend.clip)
	end
	requests.animation(animation, clip, blendClip)
end

local function placing(call: abi.Call): (Names, any, any) -> boolean
	return function(world: Names, id: any, given: any): boolean
		local player, stance = names.get(world.players, id), 0
		local pose, rig = if typeof(given) == "CFrame" then { cframe = given } else given, player.rig :: names.RigNames
		errors.requireTable("pose", pose)
		if pose.stance ~= nil then
			stance = find(calls.hitreg_find_stance, world, player.handle, rig.stances, pose.stance)
		end
		if pose.animation then
			animate(world, player.handle, rig.clips, pose.animation)
		end
		return channel.call(call, world.handle, requests.pose(player.handle, pose, stance)) == 0
	end
end

function methods.setPoses(world: Names, ids: any, poses: any): { any }
	local bytes = requests.poses(world.players, ids, poses)
	local length = channel.callWith(calls.hitreg_set_poses, world.handle, bytes, buffer.len(bytes))
	return names.idsOf(world.players, channel.output, length)
end

methods.setPose = placing(calls.hitreg_set_pose)
methods.teleport = placing(calls.hitreg_teleport)
methods.respawn = placing(calls.hitreg_respawn)

return methods
