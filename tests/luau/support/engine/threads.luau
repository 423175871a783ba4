-- Threads and signals on a virtual clock. Each runs as the machine that made it: the server, or one player's client.

local threads = { seconds = 0, machine = nil, errors = {}, onEnter = function() end }
local sleeping, deferred, depth = {}, {}, 0

local function resume(machine, thread, ...)
	local before = threads.machine
	threads.machine = machine
	threads.onEnter(machine)
	depth += 1
	local finished, problem = coroutine.resume(thread, ...)
	depth -= 1
	if not finished then
		table.insert(threads.errors, debug.traceback(thread, tostring(problem)))
	end
	threads.machine = before
	threads.onEnter(before)
	while depth == 0 and #deferred > 0 do
		local call = table.remove(deferred, 1)
		threads.spawn(unpack(call, 1, call.n))
	end
	return thread
end

function threads.spawn(machine, body, ...)
	return resume(machine, coroutine.create(body), ...)
end

function threads.later(machine, seconds, thread, ...)
	table.insert(
		sleeping,
		{ machine = machine, due = threads.seconds + seconds, thread = thread, arguments = table.pack(...) }
	)
end

function threads.wake()
	local all = sleeping
	sleeping = {}
	for _, sleeper in all do
		if sleeper.due > threads.seconds then
			table.insert(sleeping, sleeper)
		else
			resume(sleeper.machine, sleeper.thread, unpack(sleeper.arguments, 1, sleeper.arguments.n))
		end
	end
end

function threads.reset()
	sleeping, threads.errors, threads.seconds = {}, {}, 0
end

threads.task = {
	spawn = function(body, ...)
		return threads.spawn(threads.machine, body, ...)
	end,
	defer = function(body, ...)
		table.insert(deferred, table.pack(threads.machine, body, ...))
	end,
	delay = function(seconds, body, ...)
		threads.later(threads.machine, seconds, coroutine.create(body), ...)
	end,
	wait = function(seconds)
		threads.later(threads.machine, seconds or 0, coroutine.running())
		coroutine.yield()
	end,
}

local Signal = {}
Signal.__index = Signal

function Signal:Connect(body)
	local listener = { body = body, machine = threads.machine }
	table.insert(self, listener)
	return {
		Disconnect = function()
			listener.body = nil
			table.remove(self, table.find(self, listener) or #self + 1)
		end,
	}
end

-- With a machine, only its own listeners hear. Roblox defines no order for them, so the last to connect is the first here.
function Signal:fireOn(machine, ...)
	local listeners = table.clone(self)
	for index = #listeners, 1, -1 do
		local listener = listeners[index]
		if listener.body and (machine == nil or listener.machine == machine) then
			threads.spawn(listener.machine, listener.body, ...)
		end
	end
end

function threads.signal()
	return setmetatable({}, Signal)
end

return threads
