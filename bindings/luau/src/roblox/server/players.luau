--!strict
-- Who is in the world: the Players, and the Models that are targets.

local Api = require("../../types/api")
local Types = require("../../generated/types")
local arms = require("./arms")
local bodies = require("./bodies")
local common = require("../common")
local motion = require("./motion")
local rigs = require("./rigs")
local tools = require("../tools")

export type Entry = {
	id: Types.Id,
	instance: Instance,
	player: Player?,
	model: Instance?,
	body: bodies.Body?,
	rig: rigs.Rig?,
	-- The Model has changed since it was read.
	isStale: boolean,
	-- It is a Model that cannot be read, and so is geometry.
	isWall: boolean?,
	isAlive: boolean,
	-- This life began since the last tick, so the hits that the next one reports were on an earlier life.
	hasJustSpawned: boolean,
	pose: { cframe: CFrame, parts: { CFrame }, eye: Vector3, aim: Vector3? },
	motion: motion.Motion,
	hand: arms.Hand,
	-- A Team, or for a Model perhaps a name; and for one that was added by a call, what that gave.
	team: any,
	def: { weapon: string?, team: any }?,
	-- They aim by touch or with a gamepad.
	-- None until they have. From then on they have an aim limit of their own.
	turnsFreely: boolean?,
	-- As their client was last told, and whether it may have changed.
	status: Types.WeaponStatus?,
	isStatusDue: boolean,
	roundTripMs: number?,
	connections: { RBXScriptConnection },
}

export type Registry = {
	world: Api.World,
	armoury: arms.Armoury,
	rigs: rigs.Rigs,
	report: (string) -> (),
	-- While movement is checked, a speed that everyone is allowed.
	leastSpeed: number?,
	-- In the order that they came.
	list: { Entry },
	byId: { [any]: Entry },
	-- By Player, and by Model.
	byInstance: { [Instance]: Entry },
	-- Counts the changes to which Models those are.
	revision: number,
	-- Something has happened that must not wait for the next poses.
	isPoseDue: boolean,
	signals: motion.Signals,
}

local players = {}

function players.new(world: Api.World, weapons: { [string]: Types.Weapon }, report: (string) -> ()): Registry
	return {
		world = world,
		armoury = arms.new(world, weapons, report),
		rigs = rigs.new(world),
		report = report,
		list = {},
		byId = {},
		byInstance = {},
		revision = 0,
		isPoseDue = true,
		signals = { haveFiredAtEachStep = false, haveBeenSilent = false },
	}
end

function players.add(self: Registry, instance: Instance, id: Types.Id, weapon: string?): Entry
	local player = if instance:IsA("Player") then instance :: Player else nil
	self.world:addPlayer(id, { rig = rigs.NO_BODY, npc = player == nil })
	local entry: Entry = {
		id = id,
		instance = instance,
		player = player,
		isStale = true,
		isAlive = false,
		hasJustSpawned = false,
		pose = { cframe = CFrame.identity, parts = {}, eye = Vector3.zero },
		motion = motion.new(),
		hand = { id = id, default = weapon, sources = {} },
		team = nil,
		isStatusDue = true,
		connections = {},
	}
	table.insert(self.list, entry)
	self.byId[id], self.byInstance[instance], self.isPoseDue = entry, entry, true
	if weapon then
		arms.hold(self.armoury, entry.hand, tools.default(weapon, self.armoury.weapons))
	end
	return entry
end

function players.die(self: Registry, entry: Entry)
	if entry.isAlive then
		self.world:kill(entry.id)
	end
	entry.isAlive = false
end

function players.setModel(self: Registry, entry: Entry, model: Instance?)
	players.die(self, entry)
	arms.drop(self.armoury, entry.hand)
	common.disconnect(entry.connections)
	if entry.model and entry.player and self.byInstance[entry.model] == entry then
		self.byInstance[entry.model] = nil
	end
	if model then
		self.byInstance[model] = entry
	end
	entry.model, entry.body, entry.pose.aim, entry.isStale = model, nil, nil, true
	self.revision += 1
end

function players.remove(self: Registry, entry: Entry)
	entry.isAlive = false
	players.setModel(self, entry, nil)
	self.world:removePlayer(entry.id)
	rigs.release(self.rigs, entry.rig)
	table.remove(self.list, table.find(self.list, entry))
	self.byId[entry.id] = nil
	if self.byInstance[entry.instance] == entry then
		self.byInstance[entry.instance] = nil
	end
end

return players
