-- The model that lacks what only tools use. Argument: that model.

local Stage = require("./support/stage")
local test = require("./support/test")

local modelFile = ...

test.it("the slim model judges and captures a shot, and names the full one for the rest", function()
	local stage, shooter, target = Stage.duel(modelFile)
	local function judge()
		return stage.server:judge(shooter, stage:claim(shooter, Vector3.new(0, 0, -40)))
	end
	local capture = stage.server.world:captureText(judge().shot)
	stage:as(nil, function(hitreg)
		for _, name in { "replay", "finishCapture", "openRecording" } do
			test.raises("unsupported", "Hitreg.rbxm", hitreg[name], hitreg, capture)
		end
	end)
	stage:settle()
	test.same(judge().hits[1].target, target.UserId)
end)
