--!strict
-- What a part is as a solid.

local Types = require("../../generated/types")

-- A cylinder part lies along its X axis, and the core's along Y.
local LYING = CFrame.new(0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 0, 1)
-- Within the core's limit on coordinates.
local FURTHEST = 990_000

local SHAPES = { Block = "box", Ball = "sphere", Cylinder = "cylinder", Wedge = "wedge", CornerWedge = "cornerWedge" }
local CLASSES = { WedgePart = "wedge", CornerWedgePart = "cornerWedge", TrussPart = "box", VehicleSeat = "box" }

local parts = {}

function parts.mayHaveShape(instance: Instance): boolean
	return (CLASSES :: any)[instance.ClassName] ~= nil or instance:IsA("Part")
end

function parts.collidesWith(part: BasePart, group: string): boolean
	local own = part.CollisionGroup
	return (own == "Default" and group == "Default")
		or (game:GetService("PhysicsService") :: PhysicsService):CollisionGroupsAreCollidable(own, group)
end

-- Whether it collides with all that a part of the default group does. A team's door does not.
function parts.collidesAsUsual(part: BasePart): boolean
	local own = part.CollisionGroup
	if own == "Default" then
		return true
	end
	local PhysicsService = game:GetService("PhysicsService") :: PhysicsService
	for _, group in PhysicsService:GetRegisteredCollisionGroups() do
		local isUsual = PhysicsService:CollisionGroupsAreCollidable("Default", group.name)
		if group.name ~= own and isUsual and not PhysicsService:CollisionGroupsAreCollidable(own, group.name) then
			return false
		end
	end
	return true
end

-- The type of its shape. There is none for Terrain, unions and MeshParts, whose triangles a script cannot read.
function parts.kindOf(part: BasePart): string?
	if not (part.CFrame.Position.Magnitude < FURTHEST) then
		return nil
	end
	return if part:IsA("Part") then (SHAPES :: any)[(part :: Part).Shape.Name] else (CLASSES :: any)[part.ClassName]
end

function parts.placeOf(kind: string, cframe: CFrame): CFrame
	return if kind == "cylinder" then cframe * LYING else cframe
end

-- A ball or a cylinder of unequal size takes its smallest width.
function parts.solidOf(kind: string, size: Vector3, cframe: CFrame, material: string, id: string): Types.Solid
	local shape: any = { type = kind }
	if kind == "sphere" then
		shape.radius = math.min(size.X, size.Y, size.Z) / 2
	elseif kind == "cylinder" then
		shape.radius, shape.length = math.min(size.Y, size.Z) / 2, size.X
	else
		shape.size = size
	end
	return { shape = shape, cframe = parts.placeOf(kind, cframe), material = material, id = id }
end

local named = 0

-- Short, and sound as text.
function parts.nameOf(instance: Instance): string
	local name = string.sub(instance.Name, 1, 32)
	return if name ~= "" and utf8.len(name) then name else instance.ClassName
end

-- An id that says what the thing is called, for explanations.
function parts.newId(instance: Instance): string
	named += 1
	return `{parts.nameOf(instance)}#{named}`
end

return parts
