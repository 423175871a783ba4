-- Lune's instances have no events. These fire once a frame, as Roblox's deferred ones do, for what has changed.

local replication = require("./replication")
local runner = require("@runner")
local threads = require("./threads")

-- A benchmark sets `isBlind`, since looking for changes costs more than what it measures. Whether physics fires a
-- CFrame's signal is `physicsSignals`.
local events = { isBlind = false, physicsSignals = false }
local signals, watchers = {}, {}

function events.of(instance, name)
	signals[instance] = signals[instance] or {}
	signals[instance][name] = signals[instance][name] or threads.signal()
	return signals[instance][name]
end

-- `look` gives a set. The signal fires for what has entered it, or left it.
local function watched(instance, name, look, firesOnLeaving)
	local signal = events.of(instance, name)
	if #signal == 0 and not events.isBlind then
		watchers[signal] = { instance = instance, look = look, seen = look(instance), firesOnLeaving = firesOnLeaving }
	end
	return signal
end

local function toSet(list)
	local set = {}
	for _, item in list do
		set[item] = true
	end
	return set
end

local function setOf(method)
	return function(instance)
		return toSet(instance[method](instance))
	end
end

-- Physics moves a part that is not anchored, and fires nothing.
local function partState(part)
	local place = if part.Anchored then part.CFrame else "loose"
	local shape = if part:IsA("Part") then part.Shape else ""
	return {
		[`{place} {part.Size} {part.CanCollide} {part.CanQuery} {part.Transparency} {part.Material} {part.CollisionGroup} {shape} {part:GetFullName()}`] = true,
	}
end

for name, how in
	{
		ChildAdded = { setOf("GetChildren"), false },
		ChildRemoved = { setOf("GetChildren"), true },
		DescendantAdded = { setOf("GetDescendants"), false },
		DescendantRemoving = { setOf("GetDescendants"), true },
		Changed = { partState, false },
	}
do
	runner.addProperty("Instance", name, function(instance)
		return watched(instance, name, how[1], how[2])
	end)
end

runner.addMethod("Instance", "GetPropertyChangedSignal", function(instance, property)
	return watched(instance, property, function()
		local isSilent = property == "CFrame" and replication.isDriven(instance) and not events.physicsSignals
		return if isSilent then {} else { [tostring(instance[property])] = true }
	end, false)
end)

runner.addProperty("Instance", "AttributeChanged", function(instance)
	local signal = watched(instance, "AttributeChanged", instance.GetAttributes, false)
	if watchers[signal] then
		watchers[signal].comparesValues = true
	end
	return signal
end)

runner.addMethod("Instance", "GetAttributeChangedSignal", function(instance, attribute)
	return watched(instance, `attribute {attribute}`, function()
		return { [tostring(instance:GetAttribute(attribute))] = true }
	end, false)
end)

local function tagged(service, tag)
	local found = {}
	for _, instance in service.Parent:GetDescendants() do
		found[#found + 1] = if instance:HasTag(tag) then instance else nil
	end
	return found
end

runner.addMethod("CollectionService", "GetTagged", tagged)
for name, firesOnLeaving in { GetInstanceAddedSignal = false, GetInstanceRemovedSignal = true } do
	runner.addMethod("CollectionService", name, function(service, tag)
		return watched(service, `{name} {tag}`, function()
			return toSet(tagged(service, tag))
		end, firesOnLeaving)
	end)
end

for class, names in
	{
		Players = { "PlayerAdded", "PlayerRemoving" },
		RunService = { "Heartbeat" },
		RemoteEvent = { "OnServerEvent", "OnClientEvent" },
	}
do
	for _, name in names do
		runner.addProperty(class, name, function(instance)
			return events.of(instance, name)
		end)
	end
end

function events.fireChanges()
	for signal, watcher in table.clone(watchers) do
		if #signal > 0 and watcher.instance.Parent then
			local before, now = watcher.seen, watcher.look(watcher.instance)
			watcher.seen = now
			for item, value in if watcher.firesOnLeaving then {} else now do
				if before[item] ~= value then
					signal:fireOn(nil, item)
				end
			end
			for item in if watcher.firesOnLeaving or watcher.comparesValues then before else {} do
				if now[item] == nil then
					signal:fireOn(nil, item)
				end
			end
		end
	end
end

function events.reset()
	signals, watchers, events.isBlind, events.physicsSignals = {}, {}, false, false
end

return events
