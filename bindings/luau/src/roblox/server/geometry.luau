--!strict
-- Keeps the Workspace's parts in step with a world. A part is in one of three places: in the level, which is cheapest,
-- until it first changes; among the moving solids, which are rewound; or left to the engine's Raycast.

local Api = require("../../types/api")
local Types = require("../../generated/types")
local common = require("../common")
local instances = require("../instances")
local loose = require("./loose")
local parts = require("./parts")

type Entry = loose.Entry & {
	-- Given when it is first needed.
	id: string?,
	-- None if the core does not have it.
	place: ("level" | "moving")?,
	-- As the core has it.
	kind: string?,
	size: Vector3,
	material: string,
	isAnchored: boolean,
	connection: RBXScriptConnection?,
}

export type Geometry = {
	entries: { [BasePart]: Entry },
	byId: { [any]: BasePart },
	loose: loose.Loose,
	changed: { [BasePart]: boolean },
	isTarget: (Instance) -> boolean,
	filter: instances.Filter?,
	-- The collision group of shots.
	group: string,
	-- Until the world has its level, the engine tests every part.
	hasLevel: boolean,
	-- A removed solid keeps its slot while history shows it. `removedMs` has the times that they were removed at.
	freeSlots: number,
	removedMs: { number },
	-- Those that hold one. Some slots are kept free for parts that start to move.
	moving: { [Entry]: boolean },
	spareSlots: number,
	connections: { RBXScriptConnection },
}

-- A new map can change thousands of parts at once. What does not fit in this waits for the next poses.
local SECONDS_AT_A_TIME = 0.003
local STILL_MS, EVICTED_AT_A_TIME = 2000, 8

local geometry = {}

local function stopsShots(self: Geometry, part: BasePart): boolean
	local holder = part.Parent
	while holder and holder ~= workspace do
		if self.isTarget(holder) then
			return false
		end
		holder = holder.Parent
	end
	return holder ~= nil and instances.isGeometry(part, self.filter)
end

-- Players can stand inside a part that they do not collide with. The core would take that for shooting from within a
-- wall, whereas the engine's rays ignore the part that they start in.
local function isSolid(self: Geometry, part: BasePart): boolean
	return part.CanCollide
		and parts.collidesAsUsual(part)
		and parts.collidesWith(part, self.group)
		and stopsShots(self, part)
end

local function entryOf(self: Geometry, part: BasePart): Entry
	local entry = self.entries[part]
		or { part = part, cframe = CFrame.identity, movedMs = 0, isResting = false, isQueued = false } :: any
	self.entries[part] = entry
	return entry
end

function geometry.idOf(self: Geometry, part: BasePart): string?
	local entry = part ~= workspace.Terrain and entryOf(self, part)
	if entry and not entry.id then
		entry.id = parts.newId(part)
		self.byId[entry.id] = part
	end
	return if entry then entry.id else nil
end

local function follow(self: Geometry, part: BasePart): Entry
	local entry = entryOf(self, part)
	entry.connection = entry.connection or part.Changed:Connect(function()
		self.changed[part] = true
	end)
	return entry
end

-- A part that a script moves is replicated as a property, which clients do not interpolate.
local function read(self: Geometry, entry: Entry, kind: string): Types.Solid
	local part = entry.part
	entry.kind, entry.size, entry.cframe = kind, part.Size, part.CFrame
	entry.material, entry.isAnchored = part.Material.Name, part.Anchored
	local solid = parts.solidOf(kind, entry.size, entry.cframe, entry.material, geometry.idOf(self, part) :: string)
	solid.interpolated = if entry.isAnchored then false else nil
	return solid
end

function geometry.touch(self: Geometry, instance: Instance)
	if self.entries[instance :: BasePart] or parts.mayHaveShape(instance) then
		self.changed[instance :: BasePart] = true
	end
end

function geometry.new(
	isTarget: (Instance) -> boolean,
	filter: instances.Filter?,
	group: string,
	slots: number
): Geometry
	return {
		entries = {},
		byId = {},
		loose = loose.new(),
		changed = {},
		isTarget = isTarget,
		filter = filter,
		group = group,
		hasLevel = false,
		freeSlots = slots,
		removedMs = {},
		moving = {},
		spareSlots = slots // 4,
		connections = {},
	}
end

-- Starts to follow the Workspace, and returns the solids of the level. `pace` may yield.
function geometry.scan(self: Geometry, pace: () -> ()): { Types.Solid }
	local function touch(instance: Instance)
		geometry.touch(self, instance)
	end
	table.insert(self.connections, workspace.DescendantAdded:Connect(touch))
	table.insert(self.connections, workspace.DescendantRemoving:Connect(touch))
	local solids = {}
	for _, instance in workspace:GetDescendants() do
		local part = instance :: BasePart
		if parts.mayHaveShape(part) and part.Parent then
			local entry, kind = follow(self, part), isSolid(self, part) and parts.kindOf(part)
			if kind and (part.Anchored or loose.hasRoom(self.loose)) then
				table.insert(solids, read(self, entry, kind))
				entry.place = "level"
				loose.set(self.loose, entry, if entry.isAnchored then nil else "watched")
			elseif kind then
				entry.cframe = part.CFrame
				loose.set(self.loose, entry, "resting")
			end
		end
		pace()
	end
	return solids
end

-- Out of the level: among the moving solids if there is room, and otherwise out of the core.
local function detach(self: Geometry, world: Api.World, entry: Entry)
	if entry.place == "level" and self.freeSlots > 0 and not entry.isResting then
		world:detachSolid(entry.id :: string)
		self.freeSlots, entry.place, self.moving[entry] = self.freeSlots - 1, "moving", true
	elseif entry.place == "level" then
		world:eraseSolid(entry.id :: string)
		entry.place = nil
	end
end

local function release(self: Geometry, world: Api.World, entry: Entry, nowMs: number)
	world:removeSolid(entry.id :: string)
	table.insert(self.removedMs, nowMs)
	entry.place, self.moving[entry] = nil, nil :: any
end

-- When slots run short, anchored parts that have stood still are left to the engine until they move again.
local function evict(self: Geometry, world: Api.World, nowMs: number)
	local wanted = math.min(EVICTED_AT_A_TIME, self.spareSlots - self.freeSlots - #self.removedMs)
	for entry in if wanted > 0 then self.moving else {} do
		if wanted > 0 and entry.isAnchored and entry.movedMs < nowMs - STILL_MS then
			release(self, world, entry, nowMs)
			wanted -= 1
		end
	end
end

local function forget(self: Geometry, entry: Entry)
	if entry.connection then
		entry.connection:Disconnect()
	end
	self.entries[entry.part], self.byId[entry.id or entry] = nil, nil
end

local function refresh(self: Geometry, world: Api.World, part: BasePart, nowMs: number)
	local isThere = instances.isInWorkspace(part)
	local entry = if isThere then follow(self, part) else self.entries[part]
	if not entry then
		return
	end
	local kind = if isThere and isSolid(self, part) then parts.kindOf(part) else nil
	local isLoose = kind ~= nil and not part.Anchored
	entry.isResting = entry.isResting and isLoose
	local isSame = kind ~= nil
		and not entry.isResting
		and kind == entry.kind
		and part.Size == entry.size
		and part.Material.Name == entry.material
		and isLoose ~= entry.isAnchored
	if not isSame or part.CFrame ~= entry.cframe then
		detach(self, world, entry)
	end
	if entry.place == "moving" and isSame then
		entry.cframe, entry.movedMs = part.CFrame, nowMs
		world:moveSolid(entry.id :: string, parts.placeOf(kind :: string, entry.cframe))
	elseif entry.place ~= "level" then
		if entry.place == "moving" then
			release(self, world, entry, nowMs)
		end
		entry.place, entry.movedMs =
			if kind and self.freeSlots > 0 and not entry.isResting then "moving" else nil, nowMs
		if entry.place then
			local solid = read(self, entry, kind :: string)
			world:addSolid(entry.id :: string, solid)
			self.freeSlots, self.moving[entry] = self.freeSlots - 1, true
		elseif isLoose then
			entry.cframe = part.CFrame
		end
	end
	loose.set(self.loose, entry, if not isLoose then nil elseif entry.place then "watched" else "resting")
	if not isThere then
		forget(self, entry)
	end
end

-- With each pose. `historyMs` is how long a removed solid keeps its slot.
function geometry.update(self: Geometry, world: Api.World, nowMs: number, historyMs: number)
	if not self.hasLevel then
		return
	end
	while #self.removedMs > 0 and self.removedMs[1] < nowMs - historyMs do
		table.remove(self.removedMs, 1)
		self.freeSlots += 1
	end
	evict(self, world, nowMs)
	loose.poll(self.loose, nowMs, self.changed)
	local deadline = os.clock() + SECONDS_AT_A_TIME
	for part in self.changed do
		self.changed[part] = nil
		refresh(self, world, part, nowMs)
		if os.clock() > deadline then
			break
		end
	end
end

-- Whether a part stops shots, and the core does not have it.
function geometry.isLeftToEngine(self: Geometry, part: BasePart): boolean
	local entry = self.entries[part]
	return part == workspace.Terrain or (not (entry and entry.place and self.hasLevel) and stopsShots(self, part))
end

function geometry.stop(self: Geometry)
	common.disconnect(self.connections)
	for _, entry in self.entries do
		forget(self, entry)
	end
end

return geometry
