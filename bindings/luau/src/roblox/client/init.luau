--!strict
-- The client's side of the Roblox adapter: it sends aim and claims, and shows hits at once. It applies no damage.

local Roblox = require("../types/roblox")
local aim = require("@self/aim")
local claims = require("@self/claims")
local common = require("./common")
local createMarker = require("@self/marker")
local followWeapons = require("@self/weapons")
local hooks = require("./hooks")
local prediction = require("@self/prediction")

local Players = game:GetService("Players") :: Players
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService") :: RunService

local AIM_INTERVAL_MS = 50
-- A predicted hit that has not been confirmed after this long never will be.
local TIMEOUT_MS = 1500
local VALUES, CALLBACKS = { "weapons", "defaultWeapon", "collisionGroup" }, { "filter", "aim", "onShot", "onMarker" }

return function(options: Roblox.ClientOptions): Roblox.Client
	common.checkOptions(options, VALUES, CALLBACKS)
	local player, remote = Players.LocalPlayer, ReplicatedStorage:WaitForChild(common.REMOTE, math.huge) :: RemoteEvent
	local statusRemote = ReplicatedStorage:WaitForChild(common.STATUS_REMOTE, math.huge) :: RemoteEvent
	local weapons, rayOptions =
		followWeapons(options), { filter = options.filter, collisionGroup = options.collisionGroup }
	local display = if options.onMarker then nil else createMarker(player)
	-- When each predicted hit was made.
	local predictedMs: { [number]: number }, aimedMs, lastTap: Vector2? = {}, -math.huge, nil

	local function aimedPoint(head: BasePart, tap: Vector2?): Vector3
		return if options.aim and not tap then options.aim() else aim.point(head, tap, rayOptions)
	end

	local function mark(number: number, state: any, isHeadshot: boolean, isKill: boolean)
		local marker: Roblox.Marker = { sequence = number, state = state, isHeadshot = isHeadshot, isKill = isKill }
		if display then
			display.show(marker, lastTap or aim.crosshair())
		end
		hooks.notify(options.onMarker, marker)
	end

	local function step(seconds: number)
		local nowMs = common.nowMs()
		local head = nowMs >= aimedMs + AIM_INTERVAL_MS and claims.head()
		if head then
			remote:FireServer(aim.towards(head.CFrame.Position, aimedPoint(head), head.CFrame.LookVector))
			weapons.held()
			aimedMs = nowMs
		end
		for number, timeMs in predictedMs do
			if nowMs > timeMs + TIMEOUT_MS then
				predictedMs[number] = nil
				mark(number, "withdrawn", false, false)
			end
		end
		if display then
			display.fade(seconds)
		end
	end

	local connections = {
		RunService.Heartbeat:Connect(step),
		remote.OnClientEvent:Connect(function(number: number, isHeadshot: boolean, isKill: boolean)
			predictedMs[number] = nil
			mark(number, "confirmed", isHeadshot, isKill)
		end),
		statusRemote.OnClientEvent:Connect(weapons.sync),
	}
	local client = {}

	function client.fire(_: unknown, tap: Vector2?): boolean
		local head, sequence = #connections > 0 and claims.head(), claims.sequence + 1
		local held = head and weapons.held()
		if not (head and held) then
			return false
		end
		local action, weapon =
			weapons.trigger:pull({ weapon = held.name, sequence = sequence }, common.nowMs()), held.weapon
		if action == "wait" then
			return false
		end
		lastTap = if typeof(tap) == "Vector2" then tap else nil
		local origin, direction = prediction.muzzle(head, aimedPoint(head, lastTap), weapon)
		local rays = prediction.rays(weapon, direction, weapon.recoil and weapons.trigger:recoil(), sequence)
		local ends, hit = prediction.trace(weapon, origin, rays, rayOptions)
		local struck = hit and hit.character
		local claim = claims.next(origin, direction, struck)
		claim.weapon, claim.target = held.name, struck and claims.idOf(struck)
		remote:FireServer(claim)
		if action == "dryFire" then
			return false
		end
		hooks.notify(options.onShot, held.base, origin, ends)
		if hit then
			predictedMs[sequence] = claim.clientTimeMs
			mark(sequence, "predicted", hit.zone == "head", false)
		end
		return true
	end

	function client.reload()
		remote:FireServer(common.RELOAD)
	end

	function client.stop()
		if display and #connections > 0 then
			display.destroy()
		end
		common.disconnect(connections)
		weapons.trigger:dispose()
	end

	return client :: any
end
