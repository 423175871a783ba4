-- What is Luau's own in the API: its types, its counting from 1, its errors, and hostile input.

local hitreg = require("@hitreg")
local hostile = require("./support/hostile")
local test = require("./support/test")

local it, near, raises, same = test.it, test.near, test.raises, test.same
local FORWARD = Vector3.new(0, 0, -1)

local function box(size, cframe, id)
	return { shape = { type = "box", size = size }, cframe = cframe, id = id }
end

local function duel(options)
	local world = hitreg:createWorld(options)
	world:addRig("r6", hitreg:readyRig("r6"))
	world:addWeapon("gun", { damage = 10, range = 100, cooldownMs = 0 })
	world:addWeapon(
		"fan",
		{ damage = 1, range = 100, cooldownMs = 0, spread = { pattern = "vertical", count = 3, degrees = 2 } }
	)
	for id, z in { [1] = 0, ["1"] = -20 } do
		world:addPlayer(id, { rig = "r6", weapon = "gun", team = z })
		world:setPose(id, CFrame.new(0, 0, z))
	end
	world:tick(0)
	return world
end

local function claim(sequence)
	return { sequence = sequence, origin = Vector3.new(0, 1.5, 0), direction = FORWARD }
end

it("ids come back as they were given, and places as Vector3s", function()
	local hit = duel():fire(1, claim(1)).hits[1]
	same({ hit.target, hit.hitbox, hit.ray, typeof(hit.position) }, { "1", "Head", 1, "Vector3" })
	near(hit.position, Vector3.new(0, 1.5, -19.3))
end)

it("setPoses takes buffers, and gives the ids whose pose was unusable", function()
	local world, positions = duel(), buffer.fromstring(string.pack("<ffffff", 0 / 0, 0, 0, 0, 0, -10))
	same(world:setPoses({ 1, "1" }, { positions = positions }), { 1 })
	world:tick(16)
	near(world:fire(1, claim(1)).hits[1].position, Vector3.new(0, 1.5, -9.3))
	same(select(2, pcall(world.setPoses, world, { 1 }, { positions = positions })).code, "invalidValue")
	same(select(2, pcall(world.setPoses, world, { 1 }, { positions = { 0, 0, 0 } })).code, "invalidValue")
end)

it("a CFrame turns a solid, a pose and a part as Roblox's own maths does", function()
	local world, size = hitreg:createWorld({ config = { hitboxPaddingStuds = 0 } }), Vector3.new(2, 4, 6)
	world:addRig("crate", { eye = Vector3.zero, hitboxes = { { name = "a", zone = "body", shape = box(size).shape } } })
	world:addPlayer(1, { rig = "crate" })
	world:addSolid("moved", box(size))
	math.randomseed(1)
	for trial = 1, 60 do
		local quarters = trial % 2 == 0
		local function angle()
			return (if quarters then math.random(0, 3) else 4 * math.random()) * math.pi / 2
		end
		local turn = CFrame.Angles(angle(), angle(), angle())
		local places = { CFrame.new(0, 0, 0) * turn, CFrame.new(100, 0, 0) * turn, CFrame.new(200, 0, 0) * turn }
		world:teleport(1, if trial % 3 == 0 then { position = Vector3.zero, parts = { turn } } else { cframe = turn })
		world:moveSolid("moved", places[2])
		world:addSolid(trial, { shape = box(size).shape, position = places[3].Position, rotation = turn })
		world:tick(1000 * trial)
		for _, place in places do
			local origin, direction = place * Vector3.new(0.9, 1.9, 9), place.LookVector
			local impact = world:raycast({ origin = origin, direction = direction, range = 20, timeMs = 1000 * trial })
			near(impact.position, place * Vector3.new(0.9, 1.9, 3))
		end
		world:removeSolid(trial)
	end
end)

it("rays, vertices and the places in a message count from 1", function()
	local world = duel()
	world:equip(1, "fan")
	world:occlude(world:fire(1, claim(1)).shot, 1, 5)
	local events = world:tick(16)
	same({ events[1].ray, events[3].ray, #events }, { 2, 3, 4 })
	raises("invalidValue", "ray: must be a whole number from 1 to 64", world.occlude, world, 1, 0, 5)

	local corners = { Vector3.new(-9, -9, -5), Vector3.new(9, -9, -5), Vector3.new(0, 9, -5) }
	local function sheet(indices)
		return hitreg:createLevel({ meshes = { { positions = corners, indices = indices } } })
	end
	same(duel({ level = sheet({ 1, 2, 3 }) }):fire(1, claim(1)).hits, {})
	raises("invalidValue", "level.meshes[1].indices[1]: must be a vertex's number, counting from 1", sheet, { 0, 1, 2 })
	raises("invalidValue", "level.meshes[1].indices[3]: is 4, but the mesh has 3", sheet, { 1, 2, 4 })
	local solids = { box(Vector3.one), box(-Vector3.one) }
	raises("invalidValue", "level.solids[2].shape.size", hitreg.createLevel, { solids = solids })
end)

it("the host's mistakes are named, and change nothing", function()
	local world, cyclic = duel(), {}
	cyclic.spread = cyclic
	raises("unknownField", "cooldown", world.addWeapon, world, "w", { damage = 1, range = 1, cooldown = 1 })
	raises("invalidValue", "does it hold itself", world.addWeapon, world, "w", cyclic)
	raises(
		"invalidValue",
		"weapon.damage: must be plain data, not an Instance",
		world.addWeapon,
		world,
		"w",
		{ damage = Instance.new("Part") }
	)
	raises(
		"invalidValue",
		"rig.hitboxes: must be a list with no gaps",
		world.addRig,
		world,
		"r",
		{ hitboxes = { [1] = {}, [3] = {} } }
	)
	raises("notFound", 'no player "2"', world.setPose, world, "2", CFrame.identity)
	raises("invalidValue", "id: must be a string or a number", world.kill, world, Instance.new("Player"))
	raises("missingField", "pose.position", world.setPose, world, 1, {})
	raises(
		"invalidValue",
		"pose.parts",
		world.setPose,
		world,
		1,
		{ position = Vector3.zero, parts = { CFrame.identity } }
	)
	raises("invalidValue", "call it with a colon", world.tick, 16)
	raises("unknownField", '"recievedMs"', world.fire, world, 1, claim(1), { recievedMs = 1 })
	raises("invalidValue", "options.level", hitreg.createWorld, { level = {} })
	raises("syntax", "capture: is not a hitreg capture", hitreg.replay, "words")
	same(world:setPose(1, CFrame.new(0 / 0, 0, 0)), false)
	same(#world:fire(1, claim(1)).hits, 1)
	world:dispose()
	world:dispose()
	raises("disposed", "world", world.tick, world, 16)
end)

it("whatever a claim holds, it gets a verdict, and the next honest shot hits", function()
	local world, sequence, reasons = duel(), 0, {}
	local function honest()
		sequence += 1
		return claim(sequence)
	end
	hostile(honest, function(sent)
		local verdict = world:fire(1, sent, { impacts = true })
		reasons[verdict.reason or verdict.status] = true
		world:respawn("1", CFrame.new(0, 0, -20))
		world:tick(100 * sequence)
	end)
	assert(reasons.malformed and reasons.accepted and reasons.directionNotUnit, "the claims reach the checks")
	same(world:fire(1, setmetatable({}, { __index = error })).reason, "malformed")
	same(world:fire({}, honest()).reason, "unknownShooter")
	same(#world:fire(1, honest()).hits, 1)
end)

it("a large level is built with pauses, in which other worlds go on", function()
	local solids, pauses, other = {}, 0, duel()
	for index = 1, 6000 do
		solids[index] = box(Vector3.one, CFrame.new(3 * (index % 100), 1.5, -10 - 3 * (index // 100)), index)
	end
	local build = coroutine.create(function()
		return hitreg:createLevel({ solids = solids }, { pause = coroutine.yield })
	end)
	local _, level = assert(coroutine.resume(build))
	while not level do
		pauses += 1
		other:tick(pauses)
		level = select(2, assert(coroutine.resume(build)))
	end
	assert(pauses > 0, "it paused")
	same(duel({ level = level }):fire(1, claim(1), { impacts = true }).impacts[1].id, 100)
end)

it("captures, recordings, scenes and config come out as tables and buffers", function()
	local level = hitreg:createLevel({ solids = { box(Vector3.one, CFrame.new(5, 0, -9), "crate") } })
	local world = duel({ level = level, record = true, config = hitreg:parseConfig('{ "maxRewindMs": 200 }') })
	local verdict = world:fire(1, claim(1))
	local text, capture = world:captureText(verdict.shot), world:capture(verdict.shot)
	for _, form in { text, capture, buffer.tostring(capture) } do
		local replay = hitreg:replay(form)
		same({ replay.matches, replay.verdict, replay.config.maxRewindMs }, { true, verdict, 200 })
	end
	local events, playback = world:tick(16), hitreg:openRecording(world:recording())
	playback:step()
	same(playback:step(), { timeMs = 16, shots = { { shooter = 1, verdict = verdict } }, events = events })
	same({ playback:step(), playback.level.solids[1].position }, { nil, Vector3.new(5, 0, -9) })
	same(playback:scene(), world:scene())
	same(typeof(world:scene().players[1].hitboxes[1].rotation), "CFrame")
	playback:dispose()
	world:importRecord("1", world:exportRecord(1))
	-- The debugger's test pastes it.
	return text
end)

it("a recording gives the match's verdicts, or is judged again under other settings", function()
	local world = duel({ record = true })
	local verdict = world:fire(1, claim(1))
	local events, recording = world:tick(16), world:recording()
	local function secondStep(options)
		local playback = hitreg:openRecording(recording, options)
		playback:step()
		return playback:step(), playback
	end
	local step, playback = secondStep({})
	same({ playback.rejudged, step.shots, step.events }, { false, { { shooter = 1, verdict = verdict } }, events })
	step, playback = secondStep({ config = { spawnProtectionMs = 1000 } })
	same({ playback.rejudged, playback.config.spawnProtectionMs }, { true, 1000 })
	same({ step.shots[1].verdict.hits[1].outcome, step.shots[1].recorded }, { "shielded", verdict })
	same(step.recordedEvents, events)
	raises("unknownField", 'options: unknown key "settings"', secondStep, { settings = {} })
	raises("unknownField", "maxRewind", secondStep, { config = { maxRewind = 1 } })
end)

it("spread is the server's own", function()
	local rays = hitreg.spreadDirections({ direction = FORWARD }, { pattern = "horizontal", count = 3, degrees = 90 })
	near(rays[1], Vector3.new(1, 0, -1).Unit)
	near(rays[3], Vector3.new(-1, 0, -1).Unit)
end)

it("a trigger takes a world's status, and names the host's mistakes", function()
	local world, smg = duel(), { damage = 1, range = 100, cooldownMs = 100, magazine = 1 }
	local trigger = hitreg:createTrigger({ smg = smg })
	local function pull(sequence, nowMs)
		return trigger:pull({ weapon = "smg", sequence = sequence }, nowMs)
	end
	same(world:weaponStatus(1), nil)
	world:addWeapon("smg", smg)
	world:equip(1, "smg")
	trigger:sync(world:weaponStatus(1), 0)
	same({ pull(1, 0), pull(2, 200) }, { "fire", "wait" })
	world:fire(1, { sequence = 1, weapon = "smg" })
	same(world:weaponStatus(1), { weapon = "smg", loaded = 0, reloadLeftMs = 0, sequence = 1 })
	trigger:sync(world:weaponStatus(1), 200, 50)
	same(pull(2, 700), "dryFire")
	trigger:sync(nil, 700)
	same(pull(3, 800), "fire")
	raises("missingField", "weapons.smg", hitreg.createTrigger, { smg = { damage = 1 } })
	raises("notFound", "pull.weapon", trigger.pull, trigger, { weapon = "bow", sequence = 1 }, 0)
	raises("invalidValue", "nowMs", pull, 4)
	trigger:dispose()
	trigger:dispose()
	raises("disposed", "trigger", pull, 4, 900)
end)
