-- The adapter's client. Argument: the built model.

local Stage = require("../support/stage")
local bodies = require("../support/engine/bodies")
local input = require("../support/engine/input")
local test = require("../support/test")

local modelFile = ...
local it, near, same, health = test.it, test.near, test.same, Stage.health
local v = Vector3.new
local CHEST, HEAD = Vector3.new(0, 0, -40), Vector3.new(0, 1.5, -40)

it("a client's marker is predicted at once, and then confirmed or withdrawn", function()
	local stage, _, target = Stage.duel(modelFile)
	local shooter, states, ends = stage:enter(3, CFrame.new(5, 0, 0), 0.1), {}, nil
	local client = stage:as(shooter, function(hitreg)
		return hitreg.startClient({
			weapons = {
				Gun = {
					damage = 10,
					range = 99,
					cooldownMs = 100,
					spread = { pattern = "vertical", count = 3, degrees = 20 },
				},
			},
			defaultWeapon = "Gun",
			onMarker = function(marker)
				table.insert(states, `{marker.sequence} {marker.state} {marker.isHeadshot}`)
			end,
			onShot = function(_, _, points)
				ends = points
			end,
		})
	end)
	local function fire()
		return stage:as(shooter, client.fire)
	end
	stage:part("Part", v(2, 2, 2), CFrame.new(HEAD), { Anchored = false, Parent = stage:give(target, "Accessory") })
	stage.engine:lookAt(shooter, HEAD)
	stage:settle()
	same({ fire(), fire(), #ends }, { true, false, 3 })
	near(ends[2], HEAD, 0.6)
	stage:settle()
	-- The server rewinds to before the target stepped into the line.
	bodies.move(target.Character, CFrame.new(9, 0, -40))
	stage.engine:lookAt(shooter, v(9, 0, -40))
	fire()
	stage.engine:step(100)
	same(states, { "1 predicted true", "1 confirmed true", "2 predicted false", "2 withdrawn false" })
	same({ health(target), stage.signals }, { 80, {} })
end)

it("a client fires the rounds that the server has, through reloads, pickups, swaps and respawns", function()
	local smg = { damage = 1, range = 99, cooldownMs = 100, magazine = 3, reloadMs = 1000 }
	local weapons = { Smg = smg, Knife = { damage = 1, range = 1, cooldownMs = 100 } }
	local stage = Stage.duel(modelFile, nil, { weapons = weapons, defaultWeapon = "Smg" })
	local shooter, tracers, heard = stage:enter(3, CFrame.new(5, 0, 0), 0.1), 0, {}
	local client = stage:as(shooter, function(hitreg)
		stage.package.Parent.HitregRemote.OnClientEvent:Connect(function(sequence)
			heard[type(sequence)] = true
		end)
		return hitreg:startClient({
			weapons = weapons,
			defaultWeapon = "Smg",
			onMarker = function() end,
			onShot = function()
				tracers += 1
			end,
		})
	end)
	-- Holds the button, and counts the shots that were shown.
	local function hold(frames)
		local shown = 0
		for _ = 1, frames do
			shown += if stage:as(shooter, client.fire) then 1 else 0
			stage.engine:step()
		end
		return shown
	end
	stage.engine:lookAt(shooter, CHEST)
	stage:settle()
	same({ hold(65), #stage.verdicts, stage.verdicts[4].reason }, { 3, 4, "noAmmo" })
	stage:as(shooter, client.reload)
	same({ hold(55), hold(35) }, { 0, 3 })
	stage.server.world:setAmmo(3, { loaded = 1 })
	same(hold(20), 1)
	local knife = stage:give(shooter, "Tool", "Knife")
	stage:settle()
	knife:Destroy()
	same(hold(5), 0)
	stage.engine:spawn(shooter, CFrame.new(5, 0, 0))
	knife = stage:give(shooter, "Tool", "Knife")
	stage.engine:step(30)
	knife:Destroy()
	same({ hold(1), hold(30), tracers }, { 1, 2, 10 })
	for _, verdict in stage.verdicts do
		same(verdict.reason or "noAmmo", "noAmmo")
	end
	same({ heard, stage.signals }, { { number = true }, {} })
end)

local function fire(stage, player, client, tap)
	stage:as(player, function()
		client:fire(tap)
	end)
	stage:settle()
	return stage.verdicts[#stage.verdicts]
end

it("a third-person camera aims past whatever is behind the player, at the cursor", function()
	local stage, shooter, target = Stage.duel(modelFile, function(place)
		place:part("Part", v(20, 20, 1), CFrame.new(0, 0, 5))
	end)
	local client, machine = stage:startClient(shooter), stage.engine.clients[shooter]
	stage.engine:lookAt(shooter, v(10, 0, -40), v(2, 2, 10))
	machine.cursor = input.pixelOf(machine, HEAD)
	stage:settle()
	same({ fire(stage, shooter, client).hits[1].zone, health(target) }, { "head", 80 })
end)

for _, kind in { "Touch", "Gamepad" } do
	it(`a {kind} player fires at the middle of the screen or at a tap, and is not held to a mouse's turning`, function()
		local function play(options)
			local stage, shooter = Stage.duel(modelFile, nil, options)
			local other = stage:enter(3, CFrame.new(30, 0, -40))
			local client, machine = stage:startClient(shooter), stage.engine.clients[shooter]
			machine.preferredInput, machine.cursor = kind, Vector2.zero
			stage.engine:lookAt(shooter, CHEST)
			stage:settle()
			same(#fire(stage, shooter, client).hits, 1)
			stage.engine:lookAt(shooter, HEAD)
			stage.engine:step(6)
			local verdict = fire(stage, shooter, client, input.pixelOf(machine, other.Character.Head.CFrame.Position))
			return { verdict.reason or verdict.status, #stage.signals }
		end
		same(play({ config = { maxAimStepDegrees = 5 } }), { "accepted", 0 })
		same(play({ config = { maxAimStepDegrees = 5 }, mouseOnly = true })[1], "aimSnap")
	end)
end

it("a client that only makes claims loads none of the core, and a first shot loads nothing more", function()
	local stage, shooter = Stage.duel(modelFile)
	local function scripts()
		local count = 0
		for module in stage.engine.clients[shooter].modules do
			count += if module:IsDescendantOf(stage.package.generated.core) then 1 else 0
		end
		return count
	end
	stage.engine:lookAt(shooter, CHEST)
	local claim = stage:as(shooter, function(hitreg)
		return hitreg:createClaim()
	end)
	same({ claim.seen, scripts() }, { { target = 7_000_000_001, position = CHEST }, 0 })
	local client = stage:startClient(shooter)
	stage:settle()
	local loaded = scripts()
	same({ #fire(stage, shooter, client).hits, scripts() }, { 1, loaded })
end)
