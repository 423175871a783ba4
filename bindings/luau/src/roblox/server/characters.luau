--!strict
--!native
-- Keeps each player of the world in step with their Model: their body, life, team, shield, weapon and pose.

local arms = require("./arms")
local bodies = require("./bodies")
local common = require("../common")
local errors = require("../../errors")
local instances = require("../instances")
local motion = require("./motion")
local players = require("./players")
local rigs = require("./rigs")
local tools = require("../tools")

type Entry = players.Entry
type Registry = players.Registry

local Teams = game:GetService("Teams")

-- A shooter who is this far from their last pose is posed again before their shot.
local STALE_STUDS = 1.5

local characters = {}

local function setTeam(self: Registry, entry: Entry, team: any)
	if team ~= entry.team then
		local id = if typeof(team) == "Instance" then common.teamId(team :: any) else team
		self.world:updatePlayer(entry.id, { team = id or false :: any })
		entry.team = team
	end
end

-- A name that no Team has is a team of its own.
local function teamNamed(name: any): any
	if type(name) ~= "string" then
		return if typeof(name) == "Instance" or type(name) == "number" then name else nil
	end
	for _, team in Teams:GetChildren() do
		if team:IsA("Team") and string.lower(team.Name) == string.lower(name) then
			return team
		end
	end
	return if utf8.len(name) and name ~= "" then name else nil
end

local function watch(self: Registry, entry: Entry, model: Instance)
	local function markStale()
		entry.isStale, self.isPoseDue = true, true
	end
	local function markIfItCounts(instance: Instance)
		if
			instance:IsA("BasePart")
			or instance:IsA("Tool")
			or instance:IsA("ForceField")
			or instance:IsA("Humanoid")
		then
			markStale()
		end
	end
	local function on(signal: any, listener: any)
		local connection: RBXScriptConnection = signal:Connect(listener)
		table.insert(entry.connections, connection)
	end
	local body, tool = entry.body, model:FindFirstChildOfClass("Tool")
	common.disconnect(entry.connections)
	on(model.DescendantAdded, markIfItCounts)
	on(model.DescendantRemoving, markIfItCounts)
	if not entry.player then
		on(model.AttributeChanged, function(attribute: string)
			if attribute == instances.TEAM or attribute == tools.WEAPON then
				markStale()
			end
		end)
		on(Teams.ChildAdded, markStale)
		for _, part in model:GetDescendants() do
			if part:IsA("BasePart") then
				on(part:GetAttributeChangedSignal(instances.ZONE), markStale)
			end
		end
	end
	if tool then
		on(tool.AttributeChanged, function(attribute: string)
			if tools.isStat(attribute) or attribute == tools.WEAPON then
				markStale()
			elseif attribute == tools.LOADED or attribute == tools.SPARE then
				entry.isStatusDue = true
			end
		end)
	end
	if not body then
		return
	end
	for _, part in body.parts do
		on(part:GetPropertyChangedSignal("Size"), function()
			entry.isStale = true
		end)
	end
	if entry.player then
		on(body.root:GetPropertyChangedSignal("CFrame"), function()
			entry.motion.wasMoved = true
		end)
	end
end

local function readBody(self: Registry, entry: Entry, model: Instance)
	local body, mistake = bodies.read(model)
	local rig = nil
	if body then
		rig, mistake = rigs.take(self.rigs, body)
	end
	if rig then
		self.world:updatePlayer(entry.id, { rig = rig.name })
		rigs.release(self.rigs, entry.rig)
		entry.rig = rig
	elseif
		not entry.player or (not body and model:FindFirstChildWhichIsA("BasePart") and model:FindFirstChild("Head"))
	then
		-- A player's character comes a part at a time, and one that is bare is no mistake.
		self.report(`The Model {errors.describe(model.Name)} cannot be hit: {mistake}.`)
	end
	-- A body that could have no rig is tried again with the next poses.
	entry.body, entry.pose.parts, entry.isStale = if rig then body else nil, {}, body ~= nil and rig == nil
end

local function readModel(self: Registry, entry: Entry, model: Instance)
	readBody(self, entry, model)
	watch(self, entry, model)
	self.world:setShield(entry.id, model:FindFirstChildOfClass("ForceField") ~= nil)
	if not entry.player then
		local def, named = entry.def, model:GetAttribute(tools.WEAPON)
		setTeam(self, entry, teamNamed(def and def.team or model:GetAttribute(instances.TEAM)))
		if named ~= nil and not self.armoury.weapons[named :: any] then
			local weapon = `its {tools.WEAPON}, {errors.describe(named)}, is not in options.weapons`
			self.report(`The Model {errors.describe(model.Name)} is unarmed: {weapon}.`)
			named = nil
		end
		entry.hand.default = def and def.weapon or named :: any
	end
	entry.isStatusDue = arms.read(self.armoury, entry.hand, model) or entry.isStatusDue
end

-- Whether it has a living body.
function characters.refresh(self: Registry, entry: Entry): boolean
	local player = entry.player
	local model: Instance? = if player then player.Character else entry.instance
	if model and not instances.isInWorkspace(model) then
		model = nil
	end
	if model ~= entry.model then
		players.setModel(self, entry, model)
	end
	if model and entry.isStale then
		readModel(self, entry, model)
	end
	local body = entry.body
	if body and (not body.humanoid or body.humanoid.Health > 0) then
		return true
	end
	players.die(self, entry)
	return false
end

local function readPlayer(self: Registry, entry: Entry, player: Player)
	setTeam(self, entry, common.teamOf(player))
	local roundTripMs = common.roundTripMs(player)
	if roundTripMs ~= entry.roundTripMs then
		self.world:setLatency(entry.id, roundTripMs)
		entry.roundTripMs = roundTripMs
	end
end

local function pose(self: Registry, entry: Entry, body: bodies.Body)
	local world, now, root = self.world, entry.pose, body.root.CFrame
	if entry.player and body.humanoid then
		motion.follow(entry.motion, world, entry.id, body.humanoid, self.leastSpeed)
	end
	local isChecked = entry.isAlive and entry.player ~= nil and self.leastSpeed ~= nil
	local move = motion.classify(entry.motion, self.signals, now.cframe.Position, root.Position, isChecked)
	if move == "wait" then
		self.isPoseDue = true
		return
	end
	local cframes, before = now.parts, now.cframe
	for index, part in body.parts do
		cframes[index] = part.CFrame
	end
	now.cframe, now.eye = root, (if body.head then cframes[body.head] else root).Position
	if not entry.isAlive then
		entry.isAlive = world:respawn(entry.id, now :: any)
		if entry.isAlive then
			entry.hasJustSpawned, entry.isStatusDue = true, true
			arms.respawn(self.armoury, entry.hand)
		end
		return
	end
	local place: any = if move == "teleport" then world.teleport else world.setPose
	if not place(world, entry.id, now) then
		-- One unusable limb must not leave the hitboxes behind where the player no longer is.
		now.cframe = if place(world, entry.id, root) then root else before
		now.eye = now.cframe.Position
	end
end

-- Before a shot, since its shooter may have changed Tools, died or moved since the last poses. `isExact` is for a
-- claim that leaves the origin or the direction to the pose.
function characters.prepare(self: Registry, entry: Entry, isExact: boolean)
	local body = characters.refresh(self, entry) and entry.isAlive and entry.body
	if body then
		local studs = (body.root.CFrame.Position - entry.pose.cframe.Position).Magnitude
		if isExact or studs > STALE_STUDS or #entry.pose.parts == 0 then
			pose(self, entry, body)
		end
	end
end

-- Poses everyone.
function characters.update(self: Registry)
	self.isPoseDue = false
	for _, entry in self.list do
		local isLiving, player = characters.refresh(self, entry), entry.player
		if player then
			readPlayer(self, entry, player)
		end
		if isLiving then
			pose(self, entry, entry.body :: bodies.Body)
		end
	end
end

return characters
