-- checkMovement, with characters that replicate late. Argument: the built model.

local Stage = require("../support/stage")
local bodies = require("../support/engine/bodies")
local events = require("../support/engine/events")
local replication = require("../support/engine/replication")
local test = require("../support/test")

local modelFile = ...
local it, same = test.it, test.same

local function walker(physicsSignals)
	local faults, options = {}, { config = { checkMovement = true } }
	function options.onMovement(_, fault)
		table.insert(faults, fault)
	end
	local stage = Stage.duel(modelFile, nil, options)
	local player = stage:enter(3, CFrame.new(0, 0, 50), 0.1)
	events.physicsSignals = physicsSignals
	player.Character.Humanoid.WalkSpeed = 16
	local x = 0
	-- Runs on from where the last run ended.
	local function run(speed, seconds, jump)
		local from = x + (jump or 0)
		x = from + speed * seconds
		stage.engine:drive(player.Character, function(time)
			return CFrame.new(from + speed * math.clamp(time, 0, seconds), 0, 50)
		end)
		stage.engine:step(60 * seconds + 12)
		return #faults
	end
	return stage, player, run
end

for _, signals in { false, true } do
	local how = if signals then ", even if physics fires the CFrame's signal" else ""

	it(`a player is held to their WalkSpeed as it changes{how}`, function()
		local _, player, run = walker(signals)
		same(run(16, 4), 0)
		player.Character.Humanoid.WalkSpeed = 48
		same(run(48, 4), 0)
		player.Character.Humanoid.WalkSpeed = 16
		same(run(16, 2), 0)
		assert(run(48, 4) > 0, "a speed hack is a fault")
	end)
end

it("a seat allows its vehicle's speed", function()
	local stage, player, run = walker(false)
	player.Character.Humanoid.SeatPart = stage:part("Seat", Vector3.one, CFrame.new(0, -99, 0), { Anchored = false })
	same(run(90, 3), 0)
	player.Character.Humanoid.SeatPart:Destroy()
	assert(run(90, 3) > 0, "on foot it is a fault")
end)

it("the server's teleport is no fault, and the client's is", function()
	local stage, player, run = walker(false)
	same(run(16, 1), 0)
	replication.release(player.Character)
	stage.engine:step(3)
	bodies.move(player.Character, CFrame.new(316, 0, 50))
	stage.engine:step(3)
	same(run(16, 1, 300), 0)
	assert(run(16, 1, 300) > 0, "nobody sent them there")
end)

it("getting up from a seat is no teleport", function()
	local stage, player, run = walker(false)
	player.Character.Humanoid.SeatPart = stage:part("Seat", Vector3.one, CFrame.new(0, -2, 50))
	same(run(0, 1), 0)
	player.Character.Humanoid.SeatPart:Destroy()
	assert(run(0, 1, 500) > 0, "it is a fault")
end)
