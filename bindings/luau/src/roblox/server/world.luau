--!strict
-- The world as the game has it: the same one, but Terrain and meshes stop its shots, questions and attacks, and the
-- adapter hears of what it must pass on.

local Api = require("../../types/api")
local State = require("./state")
local arms = require("./arms")
local common = require("../common")
local engine = require("./engine")
local players = require("./players")
local shots = require("./shots")

type Find = (state: State.State, who: any) -> players.Entry?

local UNANNOUNCED: shots.Handling = { isUnannounced = true }
local CHANGE_AMMO = { "equip", "reload", "cancelReload", "setAmmo", "respawn" }

local vectorOf = shots.vectorOf

local function addQuestions(state: State.State, inner: any, world: any)
	local function inSight(hits: { any }, from: any): { any }
		for index = if from == nil then 0 else #hits, 1, -1 do
			if engine.hides(state.engine, hits[index].position, vectorOf(from)) then
				table.remove(hits, index)
			end
		end
		return hits
	end

	function world.overlap(_: unknown, query: any): any
		return inSight(inner:overlap(query), query.from)
	end

	function world.sweep(_: unknown, query: any): any
		local hits = inner:sweep(query)
		local cframe: CFrame? = query.cframe
		local start = if cframe then cframe.Position else vectorOf(query.position or Vector3.zero)
		local reach = vectorOf(query.direction).Unit * math.min(query.range, 1e6)
		local obstacle = #hits > 0 and engine.cast(state.engine, start, start + reach)
		if obstacle then
			local shorter = table.clone(query)
			shorter.range = obstacle.distance
			hits = inner:sweep(shorter)
		end
		return inSight(hits, query.from)
	end

	function world.raycast(_: unknown, query: any): any
		local impact = inner:raycast(query)
		shots.clipImpact(state, { timeMs = 0, from = vectorOf(query.origin) }, impact)
		return impact
	end

	function world.hitTest(_: unknown, query: any): any
		local hit = inner:hitTest(query)
		return if hit and not engine.cast(state.engine, vectorOf(query.origin), hit.position) then hit else nil
	end

	-- The engine is asked only about the target's eye and root.
	function world.canSee(_: unknown, viewer: any, target: any, timeMs: any): boolean
		if not inner:canSee(viewer, target, timeMs) then
			return false
		end
		local from, to = inner:poseAt(viewer, timeMs or common.nowMs()), inner:poseAt(target, timeMs or common.nowMs())
		return not (
			from
			and to
			and engine.cast(state.engine, from.eye, to.eye)
			and engine.cast(state.engine, from.eye, to.position)
		)
	end

	function world.viewTime(_: unknown, shooter: any, claim: any, options: any): number
		return inner:viewTime(shooter, claim, options or { receivedMs = common.nowMs() })
	end
end

local function addAttacks(state: State.State, inner: any, world: any, find: Find)
	function world.fire(_: unknown, shooter: any, claim: any, options: any): any
		local entry = find(state, shooter)
		return if entry
			then shots.fire(state, entry, claim, options, UNANNOUNCED)
			else inner:fire(shooter, claim, options)
	end

	-- An attacker who has gone since is none.
	local function attack(name: string, first: any, second: any, cause: any): number
		local by = type(cause) == "table" and cause.by
		local isPresent = by and find(state, by) ~= nil
		if typeof(by) == "Instance" and not isPresent then
			cause = table.clone(cause)
			cause.by = nil
		end
		local shot = inner[name](inner, first, second, cause)
		local from = if name == "explode" then vectorOf(first) else Vector3.zero
		shots.remember(state, shot, { timeMs = common.nowMs(), from = from, hasNoAttacker = not isPresent })
		return shot
	end

	for _, name in { "explode", "damage" } do
		world[name] = function(_: unknown, first: any, second: any, cause: any): number
			return attack(name, first, second, cause)
		end
	end

	for _, name in { "launch", "steer" } do
		world[name] = function(_: unknown, ...: any): any
			state.isTickDue = true
			return inner[name](inner, ...)
		end
	end
end

local function addAmmoChanges(state: State.State, inner: any, world: any, find: Find)
	for _, name in CHANGE_AMMO do
		world[name] = function(_: unknown, id: any, ...: any): any
			local result, entry = inner[name](inner, id, ...), find(state, id)
			if entry then
				entry.isStatusDue, state.isTickDue = true, true
			end
			return result
		end
	end

	function world.updateWeapon(_: unknown, name: string, change: any)
		inner:updateWeapon(name, change)
		arms.update(state.players.armoury, name, change)
		for _, entry in state.players.list do
			entry.isStatusDue, state.isTickDue = true, true
			arms.refresh(state.players.armoury, entry.hand)
		end
	end
end

local function followConfig(state: State.State, inner: any, world: any)
	local givenSpeed: number? = nil
	local function configure(change: any)
		local config = inner:config()
		givenSpeed = change.maxSpeedStuds or givenSpeed
		state.players.leastSpeed = if config.checkMovement then givenSpeed or 0 else nil
		state.aimStepDegrees, state.topSpeed = config.maxAimStepDegrees or 180, config.maxSpeedStuds or 0
		for _, entry in state.players.list do
			if entry.turnsFreely == false then
				inner:updatePlayer(entry.id, { maxAimStepDegrees = state.aimStepDegrees })
			end
		end
	end
	configure(state.options.config or {})

	function world.updateConfig(_: unknown, change: any)
		inner:updateConfig(change)
		configure(change)
	end
end

-- `find` gives whom an id, a Player or a Model names.
return function(state: State.State, find: Find): Api.World
	local inner: any = state.players.world
	local world = table.clone(inner)
	function inner.names.players.idOf(who: any): any
		local entry = find(state, who)
		return entry and entry.id
	end
	addQuestions(state, inner, world)
	addAttacks(state, inner, world, find)
	addAmmoChanges(state, inner, world, find)
	followConfig(state, inner, world)
	return world
end
