--!strict
-- Calls the game's own functions, and reports its mistakes, without disturbing the adapter.

local hooks = {}

-- A game's callback gets a thread of its own, so that neither an error, a wait nor a `stop` in it disturbs the tick.
function hooks.notify(callback: any, ...: any)
	if callback then
		task.defer(callback, ...)
	end
end

-- A game's hook that answers yes or no. If it fails or yields, that is reported, and the answer is `otherwise`.
function hooks.guarded(hook: any, name: string, otherwise: boolean, report: (string) -> ()): any
	return hook
		and function(...: any): boolean
			local thread = coroutine.create(hook)
			local hasRun, answer = coroutine.resume(thread, ...)
			if hasRun and coroutine.status(thread) == "dead" then
				return answer ~= false
			end
			report(`{name} {if hasRun then "must not yield" else `failed: {answer}`}`)
			return otherwise
		end
end

-- Returns a function that prints each mistake in the game's set-up once.
function hooks.warner(): (string) -> ()
	local told: { [string]: boolean } = {}
	return function(message: string)
		if not told[message] then
			told[message] = true
			warn(`hitreg: {message}`)
		end
	end
end

return hooks
