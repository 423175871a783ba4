--!strict
-- Keeps a trigger in step with the Tool in the player's hand, and with what the server says of its magazine.

local Api = require("../../types/api")
local Roblox = require("../../types/roblox")
local common = require("../common")
local functions = require("../../functions")
local hooks = require("../hooks")
local prediction = require("./prediction")
local tools = require("../tools")

local Players = game:GetService("Players") :: Players

type Weapons = {
	trigger: Api.Trigger,
	held: () -> tools.Held?,
	sync: (status: any) -> (),
}

-- The core loads each of its scripts on first use, which must not be the player's first shot.
local function warmUp(weapons: tools.Weapons)
	local trigger = functions.createTrigger(weapons)
	for name, weapon in weapons do
		trigger:equip(name, 0)
		trigger:pull({ weapon = name, sequence = 1 }, 1e6)
		prediction.rays(weapon, Vector3.new(0, 0, -1), weapon.recoil and trigger:recoil(), 1)
	end
	trigger:dispose()
end

return function(options: Roblox.ClientOptions): Weapons
	local player, trigger, report = Players.LocalPlayer, functions.createTrigger(options.weapons), hooks.warner()
	local defined: { [string]: boolean }, inHand: string?, early: any = {}, nil, nil
	warmUp(options.weapons)

	local function sync(status: any)
		-- A remote may overtake the Tool that it speaks of.
		local isKnown = not status or defined[status.weapon] or options.weapons[status.weapon]
		early = if isKnown then nil else status
		if isKnown then
			trigger:sync(status, common.nowMs(), common.roundTripMs(player))
		end
	end

	local function define(held: tools.Held)
		if not defined[held.name] then
			trigger:setWeapon(held.name, held.weapon)
			defined[held.name] = true
			if early then
				sync(early)
			end
		end
	end

	local function held(): tools.Held?
		local character = player.Character
		local now = character and tools.heldBy(character, options.weapons, options.defaultWeapon, define, report)
		if now and now.name ~= inHand then
			trigger:equip(now.name, common.nowMs())
		end
		inHand = now and now.name
		return now
	end

	return { trigger = trigger, held = held, sync = sync }
end
