--!strict
-- Ticks the world, and turns what happened into damage and callbacks.

local State = require("./state")
local Types = require("../../generated/types")
local characters = require("./characters")
local engine = require("./engine")
local hooks = require("../hooks")
local players = require("./players")
local shots = require("./shots")

type State = State.State

-- A projectile is stopped just short of a surface, so that its next step cannot start inside.
local OFF_THE_SURFACE = 0.02

local events = {}

-- Has the engine look along the steps that are new. A projectile's steps after a wall were never taken.
local function occludeProjectiles(self: State)
	local world = self.players.world
	local steps, stoppedShot, stoppedRay = world:projectileSteps(), 0, 0
	for index = self.stepsCast + 1, #steps do
		local step = steps[index]
		local fired = self.fired[step.shot]
		local isStopped = step.shot == stoppedShot and step.ray == stoppedRay
		local obstacle = not isStopped and engine.cast(self.engine, step.from, step.to)
		if fired and fired.isWalledIn then
			world:occlude(step.shot, step.ray, 0)
		elseif obstacle then
			local distance = step.distance + math.max(0, obstacle.distance - OFF_THE_SURFACE)
			world:occlude(step.shot, step.ray, distance, obstacle.result.Normal)
			stoppedShot, stoppedRay = step.shot, step.ray
		end
	end
	self.stepsCast, self.isTickDue = #steps, #steps > 0
end

-- `landing` is where its projectile ended, if it had one.
local function stands(self: State, hit: Types.HitEvent, landing: Vector3?): boolean
	local fired, shooter = self.fired[hit.shot], self.players.byId[hit.shooter]
	if fired and fired.isWalledIn then
		return false
	elseif fired and fired.spared then
		return not fired.spared[`{hit.ray} {hit.target}`]
	end
	-- What is left is a blast, a projectile whose path has been looked along, the host's damage or a blow that lasts.
	local from = if hit.splash
		then landing or (fired and fired.from)
		else not landing and fired and fired.sequence and shooter and shooter.pose.eye
	return not (from and engine.hides(self.engine, hit.position, from)) and shots.mayHit(self, hit.shooter, hit.target)
end

local function dealDamage(self: State, shooter: players.Entry?, target: players.Entry, hit: Types.HitEvent)
	local humanoid, fired, options = target.body and target.body.humanoid, self.fired[hit.shot], self.options
	local before = if humanoid then humanoid.Health else math.huge
	if options.applyDamage then
		task.spawn(options.applyDamage, shooter and shooter.instance, target.instance, hit)
	elseif humanoid then
		humanoid:TakeDamage(hit.damage)
		-- A ForceField that has gone up since the shot leaves the health as it was.
		if humanoid.Health == before and hit.damage > 0 then
			return
		end
	end
	local isKill = humanoid ~= nil and humanoid.Health <= 0
	if isKill then
		players.die(self.players, target)
	end
	if not shooter then
		return
	elseif shooter.player and self.remote and fired and fired.sequence then
		-- A client hears only of hits, so it cannot tell a rejection from a miss.
		self.remote:FireClient(shooter.player, fired.sequence, hit.zone == "head", isKill)
	end
	hooks.notify(options.onHit, shooter.instance, target.instance, hit)
	if isKill then
		hooks.notify(options.onKill, shooter.instance, target.instance, hit)
	end
end

local function settleHit(self: State, shooter: players.Entry?, hit: Types.HitEvent)
	local all, fired = self.players, self.fired[hit.shot]
	local target, variant = all.byId[hit.target], all.armoury.variants[hit.weapon]
	if not (target and characters.refresh(all, target) and target.isAlive and not target.hasJustSpawned) then
		return
	end
	hit.weapon = if variant then variant.base else hit.weapon
	if not (fired and fired.isJudgedOnly) then
		dealDamage(self, if fired and fired.hasNoAttacker then nil else shooter, target, hit)
	end
	hooks.notify(fired and fired.onHit, target.instance, hit)
end

local function handle(self: State, event: any, landings: { [string]: Vector3 })
	local kind: string, entry, options = event.type, self.players.byId[event.player or event.shooter], self.options
	if kind == "verdict" then
		shots.finishVerdict(self, entry, event.verdict, nil)
	elseif kind == "projectile" then
		landings[`{event.shot} {event.ray}`] = event.impact.position
		hooks.notify(options.onLanding, entry and entry.instance, event.shot, event.impact)
	elseif kind == "hit" and event.outcome == "damage" then
		if stands(self, event, next(landings) and landings[`{event.shot} {event.ray}`]) then
			settleHit(self, entry, event)
		end
	elseif kind == "warning" then
		self.players.report(event.message)
	elseif kind == "signal" and entry then
		hooks.notify(options.onSignal, entry.player, event)
	elseif kind == "movement" and entry then
		hooks.notify(options.onMovement, entry.player, event.fault, event.lastGood)
	elseif kind == "standing" and entry then
		hooks.notify(options.onStanding, entry.player, event.standing)
	end
end

function events.tick(self: State, nowMs: number)
	if self.isTickDue then
		occludeProjectiles(self)
	end
	local happened, landings = self.players.world:tick(nowMs), {}
	-- At once, so that a script which steers finds its projectile on the near side of any wall.
	self.stepsCast = 0
	occludeProjectiles(self)
	for _, event in happened do
		handle(self, event, landings)
	end
	shots.forgetOld(self, nowMs)
end

return events
