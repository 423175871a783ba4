--!strict
-- The work of a frame. Characters replicate at about 20 Hz, so they are read at `snapshotRateHz`. In the frames between,
-- the world is ticked only if something waits for that.

local Roblox = require("../../types/roblox")
local State = require("./state")
local characters = require("./characters")
local common = require("../common")
local events = require("./events")
local geometry = require("./geometry")
local sendStatuses = require("./status")

type Heartbeat = { step: (seconds: number) -> (), catchUp: (ageMs: number) -> (), cost: () -> Roblox.FrameCost }

-- The history is longer than the rewind and the delays by a snapshot interval and the deferral.
local HISTORY_MARGIN_MS = 500
-- Within this of the last poses, it is the same frame.
local SAME_FRAME_MS = 8

-- `enrol` adds and removes whoever has come and gone.
return function(state: State.State, statusRemote: RemoteEvent?, enrol: () -> ()): Heartbeat
	local all, config = state.players, state.players.world:config() :: any
	local historyMs = config.maxRewindMs + config.interpolationDelayMs + config.inputDelayMs + HISTORY_MARGIN_MS
	local intervalMs, lastMs, posedMs, isTicking = 1000 / config.snapshotRateHz, 0, -math.huge, false
	local frames, spentSeconds, longestSeconds = 0, 0, 0

	local function tick(isPosed: boolean)
		lastMs = math.max(lastMs, common.nowMs())
		if isPosed then
			posedMs = lastMs
			enrol()
			geometry.update(state.geometry, all.world, lastMs, historyMs)
			characters.update(all)
		end
		events.tick(state, lastMs)
		if isPosed then
			all.world:markSent()
		end
		sendStatuses(all, statusRemote)
	end

	-- A game's hook may fire a shot of its own from within a tick, or stop the server.
	local function guarded(isPosed: boolean)
		isTicking = true
		local began, hasRun, problem = os.clock(), pcall(tick, isPosed)
		local seconds = os.clock() - began
		isTicking, spentSeconds, longestSeconds = false, spentSeconds + seconds, math.max(longestSeconds, seconds)
		if not hasRun and not (all.world :: any).names.isDisposed then
			error(tostring(problem), 0)
		end
	end

	return {
		step = function(seconds: number)
			local isPosed = all.isPoseDue or common.nowMs() + 500 * seconds >= posedMs + intervalMs
			frames += 1
			if isPosed or state.isTickDue then
				guarded(isPosed)
			end
		end,
		catchUp = function(ageMs: number)
			if not isTicking and common.nowMs() - posedMs > math.max(ageMs, SAME_FRAME_MS) then
				guarded(true)
			end
		end,
		cost = function(): Roblox.FrameCost
			local cost = { meanMs = 1000 * spentSeconds / math.max(1, frames), longestMs = 1000 * longestSeconds }
			frames, spentSeconds, longestSeconds = 0, 0, 0
			return cost
		end,
	}
end
