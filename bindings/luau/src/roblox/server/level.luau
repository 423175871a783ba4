--!strict
-- Builds the level in a thread of its own, while play goes on.

local State = require("./state")
local functions = require("../../functions")
local geometry = require("./geometry")
local warmUp = require("./warmUp")

local Players = game:GetService("Players") :: Players

-- How much of a frame it may take: with players in the server, and with none.
local BUSY_SECONDS, IDLE_SECONDS = 0.01, 0.05
local STOPPED = "stopped"

local function build(state: State.State, isStopped: () -> boolean)
	local deadline = os.clock() + BUSY_SECONDS
	local function yieldIfDue()
		if os.clock() > deadline then
			task.wait()
			deadline = os.clock() + (if #Players:GetPlayers() > 0 then BUSY_SECONDS else IDLE_SECONDS)
		end
	end
	local function pace()
		yieldIfDue()
		if isStopped() then
			error(STOPPED, 0)
		end
	end
	-- It runs to its end, where it disposes of its world.
	warmUp(yieldIfDue)
	pace()
	local level = functions.createLevel({ solids = geometry.scan(state.geometry, pace) }, { pause = pace })
	state.players.world:setLevel(level)
	state.geometry.hasLevel = true
	level:dispose()
end

-- Returns a function that yields until it has ended.
return function(state: State.State, isStopped: () -> boolean): () -> ()
	local hasEnded = false
	task.spawn(function()
		local isBuilt, problem = pcall(build, state, isStopped)
		if not isBuilt and problem ~= STOPPED then
			state.players.report(`The level could not be built, so the engine tests every part: {problem}`)
		end
		hasEnded = true
	end)
	return function()
		while not hasEnded do
			task.wait()
		end
	end
end
