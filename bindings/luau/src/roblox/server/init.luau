--!strict
-- The server's side of the Roblox adapter: it strings the Workspace, the players and the remote to a world.

local Roblox = require("../types/roblox")
local State = require("@self/state")
local Types = require("../generated/types")
local buildLevel = require("@self/level")
local common = require("./common")
local createHeartbeat = require("@self/heartbeat")
local engine = require("@self/engine")
local errors = require("../errors")
local geometry = require("@self/geometry")
local hooks = require("./hooks")
local inbox = require("@self/inbox")
local instances = require("./instances")
local players = require("@self/players")
local publicWorld = require("@self/world")
local serverOptions = require("@self/options")
local shots = require("@self/shots")
local targets = require("@self/targets")

local Players = game:GetService("Players") :: Players
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService") :: RunService

local MOVING_PARTS = 256
local JUDGED: shots.Handling = { isJudgedOnly = true }

local isRunning = false

-- It outlives a server, so that clients need not start again when the map changes.
local function remoteEvent(options: Roblox.ServerOptions, name: string): RemoteEvent?
	if options.remote == false then
		return nil
	end
	local remote = ReplicatedStorage:FindFirstChild(name) or Instance.new("RemoteEvent")
	remote.Name, remote.Parent = name, ReplicatedStorage
	return remote :: RemoteEvent
end

local function createState(options: Roblox.ServerOptions): State.State
	local all = players.new(serverOptions.createWorld(options), options.weapons, hooks.warner())
	local function isTarget(model: Instance): boolean
		local entry = all.byInstance[model]
		if entry then
			return not entry.isWall
		end
		return model:IsA("Model")
			and (model:HasTag(instances.TAG) or Players:GetPlayerFromCharacter(model :: Model) ~= nil)
	end
	local parts = geometry.new(
		isTarget,
		hooks.guarded(options.filter, "options.filter", true, all.report),
		options.collisionGroup or "Default",
		options.maxMovingParts or MOVING_PARTS
	)
	return {
		options = options,
		players = all,
		geometry = parts,
		engine = engine.new(parts, all),
		fired = {},
		oldest = 1,
		newest = 0,
		stepsCast = 0,
		isTickDue = false,
		aimStepDegrees = 180,
		topSpeed = 0,
		catchUp = function() end,
	}
end

-- The order of PlayerAdded's handlers is not defined, so a Player whom the game names first is added then.
local function find(state: State.State, who: any): players.Entry?
	local all = state.players
	local entry = all.byInstance[who] or all.byId[who]
	if entry then
		return entry
	end
	for _, player in Players:GetPlayers() do
		if player == who or player.UserId == who or (who ~= nil and player.Character == who) then
			if not all.byInstance[player] and all.byId[player.UserId] then
				players.remove(all, all.byId[player.UserId])
			end
			return all.byInstance[player] or players.add(all, player, player.UserId, state.options.defaultWeapon)
		end
	end
	return nil
end

local function connect(state: State.State): ({ RBXScriptConnection }, () -> Roblox.FrameCost)
	local all, connections, settleTags = state.players, targets.follow(state)
	-- A player is let go with the next poses, so that the game's own PlayerRemoving can still export their record.
	local leaving: { Player } = {}
	local heartbeat = createHeartbeat(state, remoteEvent(state.options, common.STATUS_REMOTE), function()
		for _, player in leaving do
			if all.byInstance[player] then
				players.remove(all, all.byInstance[player])
			end
		end
		table.clear(leaving)
		settleTags()
	end)
	local function join(player: Player)
		find(state, player)
	end
	local function leave(player: Player)
		task.defer(function()
			table.insert(leaving, player)
			all.isPoseDue = true
		end)
	end
	for _, player in Players:GetPlayers() do
		join(player)
	end
	state.catchUp, state.remote = heartbeat.catchUp, remoteEvent(state.options, common.REMOTE)
	if state.remote then
		table.insert(connections, state.remote.OnServerEvent:Connect(inbox(state)))
	end
	table.insert(connections, Players.PlayerAdded:Connect(join))
	table.insert(connections, Players.PlayerRemoving:Connect(leave))
	table.insert(connections, RunService.Heartbeat:Connect(heartbeat.step))
	return connections, heartbeat.cost
end

local function serverOf(state: State.State): Roblox.Server
	local all, server = state.players, { world = publicWorld(state, find) } :: any
	local connections, frameCost = connect(state)
	local waitForLevel = buildLevel(state, function(): boolean
		return #connections == 0
	end)

	local function shooting(handling: shots.Handling): any
		return function(_: unknown, shooter: any, claim: any, options: any): Types.Verdict
			local entry = find(state, shooter)
			if not entry and typeof(shooter) == "Instance" and (not shooter.Parent or shooter:IsA("Player")) then
				return all.world:fire(shooter, claim)
			elseif not entry then
				return errors.raise("notFound", "shooter: is neither a Player nor a target")
			end
			return shots.fire(state, entry, claim, options, handling)
		end
	end
	server.fire, server.judge = shooting(shots.FIRED), shooting(JUDGED)
	server.waitForLevel, server.frameCost = waitForLevel, frameCost

	function server.addTarget(_: unknown, model: any, def: any)
		targets.add(state, model, def)
	end
	server.addNpc = server.addTarget

	function server.find(_: unknown, id: any): Instance?
		return if all.byId[id] then all.byId[id].instance else state.geometry.byId[id]
	end

	function server.stop()
		if #connections > 0 then
			common.disconnect(connections)
			geometry.stop(state.geometry)
			for _, entry in all.list do
				common.disconnect(entry.connections)
				if entry.def and entry.instance.Parent then
					entry.instance:RemoveTag(instances.ADDED_TAG)
				end
			end
			all.world:dispose()
			isRunning = false
		end
	end

	return server
end

return function(options: Roblox.ServerOptions): Roblox.Server
	local state = createState(options)
	if isRunning then
		state.players.world:dispose()
		errors.raise("duplicate", "server: one is running already; stop it first")
	end
	isRunning = true
	return serverOf(state)
end
