--!strict
-- Which weapon a Tool is. It may name one by an attribute, and change any of its fields by others: HitregDamage for
-- `damage`, and HitregSpread_Degrees for `spread.degrees`.

local Types = require("../generated/types")
local errors = require("../errors")

type Stat = { attribute: string, value: unknown }
type Stats = { Stat }

export type Held = {
	-- In the world. Tools with the same changes to one weapon share it.
	name: string,
	-- As the game knows it.
	base: string,
	weapon: Types.Weapon,
	-- The attributes by which a Tool changes its base.
	stats: Stats?,
	-- None for the default weapon.
	tool: Instance?,
}

export type Weapons = { [string]: Types.Weapon }

local PREFIX = "Hitreg"

local tools = { WEAPON = "HitregWeapon", LOADED = "HitregLoaded", SPARE = "HitregSpare" }

function tools.isStat(attribute: string): boolean
	return string.lower(string.sub(attribute, 1, #PREFIX)) == string.lower(PREFIX)
		and attribute ~= tools.WEAPON
		and attribute ~= tools.LOADED
		and attribute ~= tools.SPARE
end

local function changed(fields: any, path: { string }, depth: number, value: any): any
	if depth > #path then
		return value
	end
	local copy = if type(fields) == "table" then table.clone(fields) else {}
	-- Roblox's materials begin with a capital.
	local key = if path[depth - 1] == "Materials" then path[depth] else string.gsub(path[depth], "^.", string.lower)
	copy[key] = changed(copy[key], path, depth + 1, value)
	return copy
end

function tools.withStats(base: Types.Weapon?, stats: Stats): Types.Weapon
	local weapon: any = base
	for _, stat in stats do
		weapon = changed(weapon, string.split(string.sub(stat.attribute, #PREFIX + 1), "_"), 1, stat.value)
	end
	return weapon
end

local function hashOf(text: string): string
	local hash = 5381
	for at = 1, #text do
		hash = (hash * 65599 + string.byte(text, at)) % 2 ^ 36
	end
	return string.format("%x", hash)
end

-- The weapon of a Tool. Where that is none, it may also give the game's mistake.
local function read(tool: Instance, weapons: Weapons): (Held?, string?)
	local attributes, stats: Stats = tool:GetAttributes(), {}
	local base = tostring(attributes[tools.WEAPON] or tool.Name)
	for attribute, value in attributes do
		if tools.isStat(attribute) then
			table.insert(stats, { attribute = attribute, value = value })
		end
	end
	if #stats == 0 and weapons[base] then
		return { name = base, base = base, weapon = weapons[base], tool = tool }, nil
	elseif #stats == 0 then
		return nil, attributes[tools.WEAPON] and `{tools.WEAPON}: {errors.describe(base)} is not in options.weapons`
	end
	table.sort(stats, function(a: Stat, b: Stat)
		return a.attribute < b.attribute
	end)
	local weapon, changes = tools.withStats(weapons[base], stats), ""
	for _, stat in stats do
		changes ..= `{stat.attribute}={stat.value} `
	end
	return { name = `{base}#{hashOf(changes)}`, base = base, weapon = weapon, stats = stats, tool = tool }, nil
end

-- The weapon of someone with no Tool. One that the game has added to the world itself is not among `weapons`.
function tools.default(name: string, weapons: Weapons): Held
	return { name = name, base = name, weapon = weapons[name] or {} :: any }
end

-- What a character holds. `define` is given each weapon that a Tool has changed, and raises an error if that is unsound.
function tools.heldBy(
	character: Instance,
	weapons: Weapons,
	default: string?,
	define: (Held) -> (),
	report: (string) -> ()
): Held?
	local tool = character:FindFirstChildOfClass("Tool")
	if tool then
		local held, mistake = read(tool, weapons)
		if held and held.name ~= held.base then
			local isSound, problem: any = pcall(define, held)
			mistake = if isSound then nil else problem.message
		end
		if mistake then
			report(`The Tool {errors.describe(tool.Name)} is no weapon, since its attributes are wrong. {mistake}`)
		elseif held then
			return held
		end
	end
	return if default then tools.default(default, weapons) else nil
end

return tools
