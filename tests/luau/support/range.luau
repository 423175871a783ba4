-- A shooter who fires at what their own screen shows, and a side-on R15 who strafes in front of them.

local Stage = require("./stage")
local bodies = require("./engine/bodies")
local hitreg = require("@hitreg")

local WEAPONS = { Gun = { damage = 0.01, range = 500, cooldownMs = 100 } }
local SPEED, SIDE_ON = 16, CFrame.Angles(0, math.pi / 2, 0)

-- Left and right at a run, turning back at random.
local function strafing()
	local turns, time, x, way = {}, -5, 0, 1
	while time < 200 do
		local seconds = 0.3 + 0.9 * math.random() + (if x * way < -8 then 0.5 else 0)
		table.insert(turns, { time = time, x = x, way = way })
		time, x, way = time + seconds, x + way * SPEED * seconds, -way
	end
	return function(seconds)
		local index = #turns
		while turns[index].time > seconds do
			index -= 1
		end
		local turn = turns[index]
		return CFrame.new(turn.x + turn.way * SPEED * (seconds - turn.time), 0, -40) * SIDE_ON
	end
end

-- Arms and legs swing from the shoulders and hips, a little out of step from one machine to another.
local function swing(part, seconds, machine)
	local side = if string.find(part.Name, "^Left") then 1 elseif string.find(part.Name, "^Right") then -1 else 0
	local isArm = string.find(part.Name, "Arm") or string.find(part.Name, "Hand")
	local joint, lag = CFrame.new(0, if isArm then 0.8 else -1, 0), if machine.player then 0.06 else 0
	local angle = 0.7 * side * (if isArm then 1 else -1) * math.sin(9 * (seconds - lag))
	return joint * CFrame.Angles(angle, 0, 0) * joint:Inverse()
end

-- `how` has `pingSeconds`, `pingShare`, `drawDelay` and `shots`, and may have `swings` and `aimsAt`.
-- Returns how many hits the shooter saw, how many of them were confirmed, and the signals.
return function(modelFile, how)
	local rig = hitreg:readyRig("r15")
	local stage = Stage.new(modelFile, nil, function()
		return bodies.r15(rig)
	end)
	local engine, states = stage.engine, {}
	engine.pingShare = how.pingShare
	stage:start({ weapons = WEAPONS })
	local shooter, target = stage:enter(1, CFrame.identity, how.pingSeconds), stage:enter(2, CFrame.identity, 0.08)
	engine.clients[shooter].drawDelay = how.drawDelay
	engine:drive(target.Character, strafing(), { swing = how.swings and swing })
	local point = Vector3.zero
	local client = stage:startClient(shooter, {
		weapons = WEAPONS,
		aim = function()
			return point
		end,
		onMarker = function(marker)
			states[marker.sequence] = `{states[marker.sequence] or ""}{marker.state} `
		end,
	})
	engine:step(60)
	for _ = 1, how.shots do
		stage:as(shooter, function()
			local part = target.Character[if how.aimsAt
				then how.aimsAt[math.random(#how.aimsAt)]
				else rig.hitboxes[math.random(15)].name]
			-- Three shots in five go wide, as a person's do.
			local wide = if math.random() < 0.6 then Vector3.new(0, 6, 0) else Vector3.zero
			point = part.CFrame
					* (part.Size * Vector3.new(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5))
				+ wide
			client:fire()
		end)
		engine:step(math.random(7, 14))
	end
	engine:step(120)
	local seen, confirmed = 0, 0
	for _, said in states do
		seen += if string.find(said, "^predicted") then 1 else 0
		confirmed += if said == "predicted confirmed " then 1 else 0
	end
	return seen, confirmed, stage.signals
end
