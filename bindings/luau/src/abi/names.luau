--!strict
--!native
-- What the host calls everything in one world. The core's results hold numbers, and these turn them back.

local abi = require("../generated/abi")
local errors = require("../errors")

export type Label = { id: any, material: string? }

-- The meshes' labels and then the solids', and each solid's place among the solids, from 0, by its id.
export type LevelNames = { labels: { Label }, meshCount: number, solids: { [any]: number } }

export type RigNames = {
	hitboxes: { { name: string, zone: string } },
	-- The numbers of the stances and clips that have been asked for so far.
	stances: { [any]: number },
	clips: { [any]: number },
}

export type Entry = { id: any, handle: number, material: string?, rig: RigNames? }

export type Registry = {
	kind: string,
	present: { [any]: Entry },
	-- Those who have left but may still be in the history: each stays until its slot is used again.
	departed: { [any]: Entry },
	bySlot: { [number]: Entry },
	-- Gives the id for what is not one that is present. With it, the Roblox adapter lets an Instance name a player.
	idOf: ((any) -> any)?,
}

export type Names = {
	handle: number,
	players: Registry,
	solids: Registry,
	rigs: { RigNames },
	rigsByName: { [any]: RigNames },
	weapons: { string },
	weaponNumbers: { [any]: number },
	level: LevelNames,
	isDisposed: boolean,
}

local Struck = abi.Struck
local names = {}

local function registry(kind: string): Registry
	return { kind = kind, present = {}, departed = {}, bySlot = {} }
end

function names.new(handle: number, level: LevelNames): Names
	return {
		handle = handle,
		players = registry("player"),
		solids = registry("solid"),
		rigs = {},
		rigsByName = {},
		weapons = {},
		weaponNumbers = {},
		level = level,
		isDisposed = false,
	}
end

function names.isId(value: any): boolean
	return type(value) == "string" or (type(value) == "number" and math.abs(value) < math.huge)
end

function names.canName(of: Registry, value: any): boolean
	return names.isId(value) or (of.idOf ~= nil and typeof(value) == "Instance")
end

local function aliased(of: Registry, id: any): Entry?
	return if of.idOf then of.present[of.idOf(id)] else nil
end

function names.named(of: Registry, handle: number): Entry
	return of.bySlot[handle % 0x10000 + 1]
end

-- From a list of handles.
function names.idsOf(of: Registry, bytes: buffer, length: number): { any }
	local ids = {}
	for at = 0, length - 4, 4 do
		table.insert(ids, names.named(of, buffer.readu32(bytes, at)).id)
	end
	return ids
end

function names.hitboxOf(world: Names, rig: number, hitbox: number): { name: string, zone: string }
	return world.rigs[rig + 1].hitboxes[hitbox + 1]
end

-- Of what a ray ended in.
function names.labelOf(world: Names, struck: number, subject: number): any
	if struck == Struck.player or struck == Struck.solid then
		return names.named(if struck == Struck.player then world.players else world.solids, subject)
	end
	return if struck == Struck.level then world.level.labels[subject + 1] else nil
end

function names.add(to: Registry, entry: Entry)
	local former = names.named(to, entry.handle)
	if former and to.departed[former.id] == former then
		to.departed[former.id] = nil
	end
	to.bySlot[entry.handle % 0x10000 + 1] = entry
	to.present[entry.id] = entry
end

function names.remove(from: Registry, entry: Entry)
	from.present[entry.id] = nil
	from.departed[entry.id] = entry
end

-- The handle of anything that is present or lately was, and otherwise 0, which matches nothing.
function names.handleOf(of: Registry, id: any): number
	local entry = of.present[id] or aliased(of, id) or of.departed[id]
	return if entry then entry.handle else 0
end

function names.missing(id: any, problem: string): never
	if not names.isId(id) then
		errors.wrongType("id", "a string or a number", id)
	end
	return errors.raise("notFound", `id: {problem}`)
end

function names.get(of: Registry, id: any): Entry
	local entry = of.present[id] or aliased(of, id)
	if entry then
		return entry
	end
	local name = if of.idOf and typeof(id) == "Instance" then id.Name else id
	return names.missing(name, `there is no {of.kind} {errors.describe(name)} in this world; add it first`)
end

-- The handle of anything that is present or lately was.
function names.recent(of: Registry, id: any): number
	return (of.present[id] or aliased(of, id) or of.departed[id] or names.get(of, id)).handle
end

return names
