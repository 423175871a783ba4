-- Where each machine has the things that move. There is one DataModel, so their parts are put in a machine's places
-- whenever it starts to run.
--
-- A character is where its own client says. The server hears of that late and at 20 Hz, and holds each place until the
-- next. Other clients are sent the server's places at 20 Hz, and blend them after a drawing delay. They neither blend
-- nor delay an anchored part. Limbs swing by each machine's own clock.

local threads = require("./threads")

local RATE = 20
-- How much later than a remote a character's place reaches the server.
local UPLINK_SECONDS = 0.05

local replication = {}
local movers, moved, shown = {}, {}, nil

local function partsOf(instance)
	local all = { if instance:IsA("BasePart") then instance else nil }
	for _, part in instance:GetDescendants() do
		all[#all + 1] = if part:IsA("BasePart") then part else nil
	end
	return all
end

-- `path` gives the root's place at a time. `how` may have its `owner`, a client; and `swing`, which gives a part's turn
-- about the root at a time on a machine.
function replication.drive(instance, path, how)
	local root = if instance:IsA("BasePart") then instance else instance.HumanoidRootPart
	local offsets = if movers[instance] then movers[instance].offsets else {}
	local mover =
		{ path = path, how = how, isAnchored = root.Anchored, offsets = offsets, phase = math.random() / RATE }
	for _, part in partsOf(instance) do
		offsets[part], moved[part] = offsets[part] or root.CFrame:ToObjectSpace(part.CFrame), true
	end
	movers[instance], shown = mover, nil
end

function replication.release(instance)
	for part in movers[instance].offsets do
		moved[part] = nil
	end
	movers[instance] = nil
end

function replication.isDriven(part)
	return moved[part] == true
end

local function lastSent(seconds, phase)
	return math.floor((seconds - phase) * RATE) / RATE + phase
end

local function onServer(mover, seconds)
	local owner = mover.how.owner
	return mover.path(
		if owner then lastSent(seconds - owner.pingSeconds / 2 - UPLINK_SECONDS, mover.phase) else seconds
	)
end

local function placeOn(machine, mover)
	local now = threads.seconds
	if not machine.player then
		return onServer(mover, now)
	elseif machine == mover.how.owner then
		return mover.path(now)
	end
	local heard = now - machine.pingSeconds / 2
	local drawn = if mover.isAnchored then heard else heard - machine.drawDelay(now)
	local older = lastSent(drawn, machine.phase)
	local newer = if older + 1 / RATE <= heard then older + 1 / RATE else older
	return onServer(mover, older):Lerp(onServer(mover, newer), (drawn - older) * RATE)
end

function replication.show(machine)
	if shown and shown.machine == machine and shown.seconds == threads.seconds then
		return
	end
	shown = { machine = machine, seconds = threads.seconds }
	for _, mover in movers do
		local place, swing = placeOn(machine, mover), mover.how.swing
		for part, offset in mover.offsets do
			part.CFrame = if swing then place * swing(part, threads.seconds, machine) * offset else place * offset
		end
	end
end

function replication.reset()
	movers, moved, shown = {}, {}, nil
end

return replication
