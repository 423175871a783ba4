--!strict
-- What the things in the Workspace are to a shot: a hitbox, a wall or nothing.

export type Filter = (BasePart) -> boolean?

local instances = {
	-- A game tags its targets with the first. The server gives the second to those that were added by a call, so that
	-- clients know them.
	TAG = "HitregTarget",
	ADDED_TAG = "HitregAdded",
	TEAM = "HitregTeam",
	ZONE = "HitregZone",
}

-- The parts of an R6 or R15 body, by name.
local zones: { [string]: string } = { Head = "head", Torso = "body", UpperTorso = "body", LowerTorso = "body" }
for _, limb in { " Arm", " Leg", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot" } do
	zones[`Left{limb}`], zones[`Right{limb}`] = "limb", "limb"
end

function instances.partOf(model: Instance, name: string): BasePart?
	local first = model:FindFirstChild(name)
	if not first or first:IsA("BasePart") then
		return first :: BasePart?
	end
	for _, child in model:GetChildren() do
		if child.Name == name and child:IsA("BasePart") then
			return child :: BasePart
		end
	end
	return nil
end

function instances.rootOf(model: Instance): BasePart?
	return instances.partOf(model, "HumanoidRootPart")
		or (model :: Model).PrimaryPart
		or model:FindFirstChildWhichIsA("BasePart", true) :: BasePart?
end

function instances.isTagged(model: Instance): boolean
	return model:HasTag(instances.TAG) or model:HasTag(instances.ADDED_TAG)
end

-- One that has been destroyed is asked for nothing but its parent.
function instances.isInWorkspace(instance: Instance): boolean
	return instance.Parent ~= nil and instance:IsDescendantOf(workspace)
end

-- A Model with no Humanoid never dies.
function instances.isAlive(model: Instance): boolean
	local humanoid = model:FindFirstChildOfClass("Humanoid") :: Humanoid?
	return not humanoid or humanoid.Health > 0
end

-- The engine heeds CanQuery only while CanCollide is off.
local function isTangible(part: BasePart): boolean
	return part.CanCollide or (part.CanQuery and part.Transparency < 1)
end

local function isWorn(instance: Instance): boolean
	return instance:IsA("Accoutrement") or instance:IsA("Tool")
end

-- Whether a part stops shots, as far as it is no target's.
function instances.isGeometry(part: BasePart, filter: Filter?): boolean
	local holder, isLoose = part.Parent, not part.Anchored or part.Name == "HumanoidRootPart"
	while holder and holder ~= workspace do
		if isWorn(holder) or (isLoose and holder:FindFirstChildOfClass("Humanoid") ~= nil) then
			return false
		end
		holder = holder.Parent
	end
	return isTangible(part) and (filter == nil or filter(part) ~= false)
end

local function ownParts(holder: Instance, found: { BasePart }): { BasePart }
	for _, child in holder:GetChildren() do
		local isAnother = child:IsA("Model") and (child:FindFirstChildOfClass("Humanoid") or instances.isTagged(child))
		if child:IsA("BasePart") then
			table.insert(found, child :: BasePart)
		end
		if not (isAnother or isWorn(child)) then
			ownParts(child, found)
		end
	end
	return found
end

-- A Model's hitboxes, and the zone of each: the parts that have a zone, by attribute or as the limbs of a Humanoid. If
-- there are no such limbs, every other part that is tangible is a hitbox too.
function instances.hitboxesOf(model: Instance): ({ BasePart }, { [BasePart]: any })
	local all, zoneOf, named = ownParts(model, {}), {} :: { [BasePart]: any }, {} :: { [string]: boolean }
	if model:FindFirstChildOfClass("Humanoid") then
		for _, part in all do
			local name = part.Name
			if zones[name] and not named[name] and part.Parent == model then
				zoneOf[part], named[name] = zones[name], true
			end
		end
	end
	local isAvatar, hitboxes = named.Torso or named.UpperTorso, {}
	for _, part in all do
		local zone = part:GetAttribute(instances.ZONE) or zoneOf[part] or (not isAvatar and isTangible(part) and "body")
		zoneOf[part] = if zone and zone ~= "none" then zone else nil
		if zoneOf[part] then
			table.insert(hitboxes, part)
		end
	end
	return hitboxes, zoneOf
end

return instances
