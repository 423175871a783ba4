--!strict
-- Models that are targets, by a call or by a tag.

local State = require("./state")
local arms = require("./arms")
local bodies = require("./bodies")
local errors = require("../../errors")
local geometry = require("./geometry")
local instances = require("../instances")
local parts = require("./parts")
local players = require("./players")

local CollectionService = game:GetService("CollectionService") :: CollectionService
local Players = game:GetService("Players") :: Players

local targets = {}

-- Its parts stop being geometry, or become that again.
local function touchParts(state: State.State, model: Instance)
	for _, part in model:GetDescendants() do
		geometry.touch(state.geometry, part)
	end
end

local function enrol(state: State.State, model: Instance, weapon: string?): players.Entry
	local entry = players.add(state.players, model, parts.newId(model), weapon)
	touchParts(state, model)
	return entry
end

local function checkDef(state: State.State, def: any)
	errors.requireKeys("def", def, { "weapon", "team" })
	arms.checkName(state.players.armoury, "def.weapon", def.weapon)
	local team = def.team
	if team ~= nil and type(team) ~= "string" and type(team) ~= "number" then
		if typeof(team) ~= "Instance" or not team:IsA("Team") then
			errors.wrongType("def.team", "a Team or a name", team)
		end
	end
end

function targets.add(state: State.State, model: any, given: any)
	if typeof(model) ~= "Instance" or not model:IsA("Model") or not model:IsDescendantOf(workspace) then
		errors.raise("invalidValue", "model: must be a Model in the Workspace")
	end
	local def, entry, name = given or {}, state.players.byInstance[model], errors.describe(model.Name)
	local _, mistake = bodies.read(model)
	if mistake then
		errors.raise("invalidValue", `model: {name} cannot be hit: {mistake}`)
	elseif (entry and entry.def) or Players:GetPlayerFromCharacter(model) then
		errors.raise("duplicate", `model: {name} is in the world already`)
	end
	checkDef(state, def)
	entry = entry or enrol(state, model, def.weapon)
	entry.def, entry.isStale = table.clone(def), true
	model:AddTag(instances.ADDED_TAG)
end

local function remove(state: State.State, entry: players.Entry)
	local model = entry.instance
	players.remove(state.players, entry)
	if model.Parent then
		model:RemoveTag(instances.ADDED_TAG)
		touchParts(state, model)
	end
end

-- A Model may have left, become a player's character, or become unreadable or readable again.
local function review(state: State.State, entry: players.Entry)
	local all, model = state.players, entry.instance
	local isWall = entry.model ~= nil and entry.body == nil
	if not instances.isInWorkspace(model) or all.byInstance[model] ~= entry then
		remove(state, entry)
	elseif isWall ~= (entry.isWall == true) then
		entry.isWall, all.revision = isWall, all.revision + 1
		touchParts(state, model)
	end
end

-- Returns its connections, and a function to call before the poses are read. A tag counts from then, when its Model is whole.
function targets.follow(state: State.State): ({ RBXScriptConnection }, () -> ())
	local all, waiting = state.players, {} :: { [Instance]: boolean }
	local function note(model: Instance)
		waiting[model] = true
	end
	for _, model in CollectionService:GetTagged(instances.TAG) do
		note(model)
	end

	local function settle(model: Instance)
		local entry = all.byInstance[model]
		local isWanted = instances.isInWorkspace(model) and model:HasTag(instances.TAG)
		if entry and not isWanted and not entry.def and not entry.player then
			remove(state, entry)
		elseif isWanted and not model:IsA("Model") then
			all.report(
				`The {model.ClassName} {errors.describe(model.Name)} has the tag {instances.TAG}, which is for Models.`
			)
		elseif isWanted and not entry and not Players:GetPlayerFromCharacter(model :: Model) then
			local isAdded, problem: any = pcall(enrol, state, model, nil)
			if not isAdded then
				all.report(`The Model {errors.describe(model.Name)} cannot be hit: {problem.message}.`)
			end
		end
	end

	local connections = {
		CollectionService:GetInstanceAddedSignal(instances.TAG):Connect(note),
		CollectionService:GetInstanceRemovedSignal(instances.TAG):Connect(note),
		-- Those do not fire for a Model that comes from ServerStorage.
		workspace.DescendantAdded:Connect(function(instance: Instance)
			if instance.Parent and instance:HasTag(instances.TAG) then
				note(instance)
			end
		end),
	}
	return connections,
		function()
			for model in waiting do
				waiting[model] = nil
				settle(model)
			end
			for index = #all.list, 1, -1 do
				local entry = all.list[index]
				if not entry.player then
					review(state, entry)
				end
			end
		end
end

return targets
