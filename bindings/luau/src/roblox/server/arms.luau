--!strict
-- Keeps the weapon in each player's hand in step with their Tool. The world has one magazine for each player and weapon,
-- so each Tool's rounds are kept in its attributes, and go wherever it goes.

local Api = require("../../types/api")
local Types = require("../../generated/types")
local errors = require("../../errors")
local tools = require("../tools")

export type Armoury = {
	world: Api.World,
	weapons: tools.Weapons,
	report: (string) -> (),
	-- The weapons that Tools have changed, by their names in the world.
	variants: { [string]: tools.Held },
	variantCount: number,
}

-- Whose rounds a magazine holds: a Tool's, or the default weapon's.
type Source = { tool: Instance?, loaded: unknown, spare: unknown }

export type Hand = {
	id: Types.Id,
	default: string?,
	held: tools.Held?,
	-- By weapon.
	sources: { [string]: Source },
	-- The default weapon's rounds, while a Tool of the same weapon has its magazine.
	own: Types.Ammo?,
	-- They hold a weapon that the game named for one shot; and whether they ever have.
	isLent: boolean?,
	wasLent: boolean?,
}

-- Past this many, the variants that nobody holds are removed.
local USUAL_VARIANTS = 1024
local LENT = "#named"

local arms = {}

function arms.new(world: Api.World, weapons: tools.Weapons, report: (string) -> ()): Armoury
	return { world = world, weapons = table.clone(weapons), report = report, variants = {}, variantCount = 0 }
end

-- A weapon's name that the game may give or leave out.
function arms.checkName(self: Armoury, field: string, name: unknown)
	if name ~= nil and not (self.world :: any).names.weaponNumbers[name] then
		errors.raise("notFound", `{field}: there is no weapon {errors.describe(name)}`)
	end
end

local function define(self: Armoury, held: tools.Held)
	if self.variants[held.name] then
		return
	end
	for name in if self.variantCount >= USUAL_VARIANTS then self.variants else {} do
		if pcall(self.world.removeWeapon, self.world, name) then
			self.variants[name], self.variantCount = nil, self.variantCount - 1
		end
	end
	self.world:addWeapon(held.name, held.weapon)
	self.variants[held.name] = { name = held.name, base = held.base, weapon = held.weapon, stats = held.stats }
	self.variantCount += 1
end

local function rounds(saved: unknown, full: number?, most: number?): number?
	local isCount = full and type(saved) == "number" and saved >= 0
	return if isCount then math.min(math.floor(saved :: number), most or 2 ^ 31) else full
end

local function fill(self: Armoury, hand: Hand, weapon: Types.Weapon, loaded: unknown, spare: unknown)
	local ammo = { loaded = rounds(loaded, weapon.magazine, weapon.magazine), reserve = rounds(spare, weapon.reserve) }
	-- The host may have changed the weapon in the world, and then the rounds may not fit.
	pcall(self.world.setAmmo, self.world, hand.id, ammo)
end

-- After anything that may have changed the rounds of the weapon in hand. What someone else has written on the Tool wins.
function arms.save(self: Armoury, hand: Hand)
	local held = hand.held
	local tool, last = held and held.weapon.magazine and held.tool, held and hand.sources[held.name]
	if held and tool and last and last.tool == tool and tool.Parent then
		local loaded, spare = tool:GetAttribute(tools.LOADED), tool:GetAttribute(tools.SPARE)
		local now = (loaded ~= last.loaded or spare ~= last.spare) and self.world:ammo(hand.id)
		if now then
			fill(
				self,
				hand,
				held.weapon,
				if loaded == last.loaded then now.loaded else loaded,
				if spare == last.spare then now.reserve else spare
			)
		end
	end
	local ammo = held and held.weapon.magazine and self.world:ammo(hand.id)
	if held and ammo and held.tool then
		if held.tool.Parent then
			held.tool:SetAttribute(tools.LOADED, ammo.loaded)
			held.tool:SetAttribute(tools.SPARE, ammo.reserve)
		end
		hand.sources[held.name] = { tool = held.tool, loaded = ammo.loaded, spare = ammo.reserve }
	elseif held and ammo then
		hand.own, hand.sources[held.name] = ammo, {}
	end
end

-- A Tool that comes back as it was put away keeps its magazine, and a reload that went on meanwhile.
local function load(self: Armoury, hand: Hand, held: tools.Held)
	local tool, weapon, last = held.tool, held.weapon, hand.sources[held.name]
	local loaded: unknown, spare: unknown = nil, nil
	if tool and tool.Parent then
		loaded, spare = tool:GetAttribute(tools.LOADED), tool:GetAttribute(tools.SPARE)
	elseif hand.own and last and last.tool then
		loaded, spare = hand.own.loaded, hand.own.reserve
	end
	local isSame = if last then last.tool == tool and last.loaded == loaded and last.spare == spare else loaded == nil
	if weapon.magazine and not isSame then
		self.world:cancelReload(hand.id)
		fill(self, hand, weapon, loaded, spare)
		hand.sources[held.name] = nil
	end
	arms.save(self, hand)
end

-- Whether anything changed.
function arms.hold(self: Armoury, hand: Hand, held: tools.Held?): boolean
	local old, name = hand.held, held and held.name
	local isOther = name ~= (old and old.name)
	if not isOther and (held and held.tool) == (old and old.tool) then
		return false
	end
	arms.save(self, hand)
	if isOther then
		self.world:equip(hand.id, name)
	end
	hand.held = held
	if held then
		load(self, hand, held)
	end
	return true
end

function arms.read(self: Armoury, hand: Hand, model: Instance): boolean
	local held = tools.heldBy(model, self.weapons, hand.default, function(changed: tools.Held)
		define(self, changed)
	end, self.report)
	return arms.hold(self, hand, held)
end

-- With its character, a hand loses its Tool.
function arms.drop(self: Armoury, hand: Hand)
	if hand.held and hand.held.tool then
		arms.hold(self, hand, nil)
	end
end

-- The name for a claim's `weapon`. `wanted` is one that the game says was fired. If no Tool names that, the game keeps its own
-- rules of drawing and swapping, so it is put in hand without them.
function arms.lend(self: Armoury, hand: Hand, wanted: string?, claimed: unknown): unknown
	local held = hand.held
	if not wanted then
		-- The core lets a late shot name the weapon before the last.
		local mayNameLent = hand.wasLent and (type(claimed) ~= "string" or string.find(claimed, LENT, 1, true))
		return if mayNameLent then held and held.name or "" else claimed
	elseif held and held.base == wanted then
		return held.name
	end
	local name, weapon = wanted, self.weapons[wanted] and table.clone(self.weapons[wanted])
	if weapon then
		name, weapon.swapMs, weapon.drawMs = wanted .. LENT, 0, nil
		define(self, { name = name, base = wanted, weapon = weapon })
	end
	self.world:equip(hand.id, name)
	hand.isLent, hand.wasLent = true, true
	return name
end

function arms.takeBack(self: Armoury, hand: Hand)
	if hand.isLent and hand.held then
		self.world:equip(hand.id, hand.held.name)
	end
	hand.isLent = false
end

-- Gives a Tool's weapon the fields that have changed in its base, but for what its attributes say.
local function follow(self: Armoury, variant: tools.Held, weapon: any, change: { [string]: any })
	local own = {}
	for key in change do
		own[key] = weapon[key] or false
	end
	local isSound, problem: any = pcall(self.world.updateWeapon, self.world, variant.name, own)
	if not isSound then
		self.report(`A Tool's attributes do not fit the change to {errors.describe(variant.base)}. {problem.message}`)
	end
end

-- After the world has taken a change to a weapon.
function arms.update(self: Armoury, name: string, change: { [string]: any })
	local weapon: any, lent = self.weapons[name] and table.clone(self.weapons[name]), table.clone(change)
	for key, value in if weapon then change else {} do
		weapon[key] = if value == false then nil else value
	end
	self.weapons[name], lent.swapMs, lent.drawMs = weapon, nil, nil
	if self.variants[name .. LENT] then
		self.world:updateWeapon(name .. LENT, lent)
	end
	for _, variant in self.variants do
		if weapon and variant.base == name and variant.stats then
			follow(self, variant, tools.withStats(weapon, variant.stats), change)
		end
	end
end

-- After `update`, which may have changed the weapon in hand.
function arms.refresh(self: Armoury, hand: Hand)
	local held = hand.held
	local base = held and self.weapons[held.base]
	if held and base then
		held.weapon = tools.withStats(base, held.stats or {})
	end
end

-- A respawn has filled every magazine.
function arms.respawn(self: Armoury, hand: Hand)
	hand.sources, hand.own = {}, nil
	if hand.held then
		load(self, hand, hand.held)
	end
end

return arms
