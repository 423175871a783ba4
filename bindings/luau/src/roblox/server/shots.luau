--!strict
-- Judges claims, and has the engine take back the hits that Terrain and meshes hide.

local State = require("./state")
local Types = require("../../generated/types")
local arms = require("./arms")
local characters = require("./characters")
local common = require("../common")
local engine = require("./engine")
local errors = require("../../errors")
local geometry = require("./geometry")
local hooks = require("../hooks")
local players = require("./players")
local requests = require("../../abi/requests")
local vectors = require("../../abi/vectors")

type State = State.State
type Fired = State.Fired

export type Handling = { isJudgedOnly: boolean?, isUnannounced: boolean? }

local OPTIONS = { "weapon", "onHit", unpack(requests.FIRE_OPTIONS) }
local LONGEST_FLIGHT_MS = 61_000
local NEAR_STUDS, LAG_SECONDS = 5, 0.2

local shots = { FIRED = {} :: Handling }

-- Of any form that the core takes. Anything else gives NaNs.
function shots.vectorOf(value: unknown): Vector3
	return Vector3.new(vectors.components(value))
end

function shots.remember(self: State, shot: number, fired: Fired)
	self.fired[shot], self.newest, self.isTickDue = fired, shot, true
end

function shots.forgetOld(self: State, nowMs: number)
	while self.oldest <= self.newest do
		local fired = self.fired[self.oldest]
		if fired and fired.timeMs > nowMs - LONGEST_FLIGHT_MS then
			break
		end
		self.fired[self.oldest] = nil
		self.oldest += 1
	end
end

function shots.mayHit(self: State, shooter: any, target: any): boolean
	local canHit: any = hooks.guarded(self.options.canHit, "options.canHit", false, self.players.report)
	local from, to = self.players.byId[shooter], self.players.byId[target]
	return if canHit ~= nil and from and to then (canHit :: any)(from.instance, to.instance) else true
end

-- The core's distance to what stops the line to a point that is `distance` away, if anything does.
local function stoppedAt(self: State, fired: Fired, point: Vector3, distance: number): (number?, engine.Obstacle?)
	if fired.isWalledIn then
		return 0, nil
	end
	local obstacle = engine.cast(self.engine, fired.from, point)
	return obstacle and distance * math.min(1, obstacle.distance / (point - fired.from).Magnitude), obstacle
end

function shots.clipImpact(self: State, fired: Fired, impact: Types.Impact)
	local distance, obstacle = stoppedAt(self, fired, impact.position, impact.distance)
	if distance then
		local result = obstacle and obstacle.result
		impact.struck, impact.distance = "geometry", distance
		impact.id = result and geometry.idOf(self.geometry, result.Instance)
		impact.position = if result then result.Position else fired.from
		impact.normal = if result then result.Normal else impact.normal
		impact.material = result and result.Material.Name
	end
end

-- The hits of one blow share a ray but not a line. So the core is told of a wall only if no hit stands beyond it.
local function takeBackHits(self: State, shooter: any, fired: Fired, verdict: Types.Verdict)
	local hits, spared, furthest, walls = verdict.hits, {}, {} :: { [number]: number }, {} :: { [number]: number }
	for index = #hits, 1, -1 do
		local hit = hits[index]
		local distance = stoppedAt(self, fired, hit.position, hit.distance)
		if distance then
			walls[hit.ray] = math.min(distance, walls[hit.ray] or math.huge)
		else
			furthest[hit.ray] = math.max(hit.distance, furthest[hit.ray] or 0)
		end
		if distance or not shots.mayHit(self, shooter, hit.target) then
			spared[`{hit.ray} {hit.target}`] = true
			table.remove(hits, index)
		end
	end
	for ray, distance in walls do
		if distance > (furthest[ray] or -1) then
			self.players.world:occlude(verdict.shot, ray, distance)
		end
	end
	fired.spared = spared
end

function shots.finishVerdict(self: State, entry: players.Entry?, verdict: Types.Verdict, handling: Handling?)
	local fired = self.fired[verdict.shot]
	if fired and #verdict.hits > 0 then
		takeBackHits(self, entry and entry.id, fired, verdict)
	end
	if fired and verdict.impacts then
		for _, impact in verdict.impacts do
			shots.clipImpact(self, fired, impact)
		end
	end
	if entry and not (handling or fired or shots.FIRED :: any).isUnannounced then
		hooks.notify(self.options.onVerdict, entry.instance, verdict)
	end
end

-- A finger or a stick does not turn the view as a mouse does. Only the client knows which it has.
local function followInput(self: State, entry: players.Entry, input: unknown)
	local turnsFreely = (input == "touch" or input == "gamepad") and not self.options.mouseOnly
	if turnsFreely ~= (entry.turnsFreely == true) then
		local degrees = if turnsFreely then 180 else self.aimStepDegrees
		self.players.world:updatePlayer(entry.id, { maxAimStepDegrees = degrees })
		entry.turnsFreely = turnsFreely
	end
end

-- The target that they are sitting in.
local function vehicleOf(self: State, entry: players.Entry): Instance?
	local holder: Instance? = entry.motion.seat
	while holder and not self.players.byInstance[holder] do
		holder = holder.Parent
	end
	return holder
end

local function worldOptions(self: State, entry: players.Entry, given: any): any
	local options: any, vehicle = if given then table.clone(given) else {}, vehicleOf(self, entry)
	options.weapon, options.onHit, options.receivedMs = nil, nil, options.receivedMs or common.nowMs()
	options.impacts = if options.impacts == nil then self.options.impacts else options.impacts
	if vehicle then
		local ignore: any = options.ignore
		local all: { any } = if type(ignore) == "table" then table.clone(ignore :: any) else { ignore }
		table.insert(all, vehicle)
		options.ignore = all
	end
	return options
end

-- A shot whose origin a mesh parts from the head leaves from the head, since lag may have taken the player round it. One
-- from further than that explains is the core's to reject.
local function originOf(self: State, entry: players.Entry, claimed: unknown): unknown
	local origin, eye = shots.vectorOf(claimed), entry.pose.eye
	local isNear = (origin - eye).Magnitude <= NEAR_STUDS + LAG_SECONDS * (entry.motion.speed or self.topSpeed)
	return if claimed ~= nil and isNear and engine.cast(self.engine, eye, origin) then eye else claimed
end

local function judge(self: State, entry: players.Entry, sent: any, given: any): (Types.Verdict, any)
	local armoury, hand, wanted = self.players.armoury, entry.hand, given and given.weapon
	arms.checkName(armoury, "options.weapon", wanted)
	local claim, options = sent, worldOptions(self, entry, given)
	if type(sent) == "table" then
		claim = table.clone(sent)
		claim.origin, claim.weapon = originOf(self, entry, sent.origin), arms.lend(armoury, hand, wanted, sent.weapon)
	end
	local hasRun, verdict: any = pcall(self.players.world.fire, self.players.world, entry.id, claim, options)
	arms.takeBack(armoury, hand)
	return if hasRun then verdict else error(verdict, 0), claim
end

-- `sent` is whatever the client sent. Its origin is used only once the core has passed it.
function shots.fire(self: State, entry: players.Entry, sent: any, given: any, handling: Handling): Types.Verdict
	if given ~= nil then
		errors.requireKeys("options", given, OPTIONS)
		errors.requireFunctions("options", given, { "onHit" })
	end
	local fields = if type(sent) == "table" then sent else {}
	-- With a short round trip, the shooter has seen poses that have not been recorded yet.
	self.catchUp(entry.roundTripMs or math.huge)
	characters.prepare(self.players, entry, rawget(fields, "origin") == nil or rawget(fields, "direction") == nil)
	followInput(self, entry, rawget(fields, "input"))
	local verdict, claim = judge(self, entry, sent, given)
	entry.isStatusDue, self.isTickDue = true, true
	if verdict.status ~= "rejected" then
		local eye = entry.pose.eye
		local muzzle = if claim.origin == nil then eye else shots.vectorOf(claim.origin)
		shots.remember(self, verdict.shot, {
			timeMs = common.nowMs(),
			sequence = verdict.sequence,
			from = muzzle,
			isWalledIn = (muzzle - eye).Magnitude > NEAR_STUDS and engine.cast(self.engine, eye, muzzle) ~= nil,
			isJudgedOnly = handling.isJudgedOnly,
			isUnannounced = handling.isUnannounced,
			onHit = given and given.onHit,
		})
	end
	if verdict.status ~= "deferred" then
		shots.finishVerdict(self, entry, verdict, handling)
	end
	return verdict
end

return shots
