--!strict
-- The built-in hit marker: a cross where the shot was aimed, faint until it is confirmed. One that is not, fades.

local Roblox = require("../../types/roblox")

local FADE_SECONDS = 0.35
local FAINT = 0.5

type Display = {
	show: (marker: Roblox.Marker, at: Vector2) -> (),
	fade: (seconds: number) -> (),
	destroy: () -> (),
}

return function(player: Player): Display
	local screen, cross = Instance.new("ScreenGui") :: any, Instance.new("TextLabel") :: any
	screen.Name, screen.ResetOnSpawn, screen.IgnoreGuiInset = "HitMarker", false, true
	cross.Text, cross.TextSize, cross.TextTransparency, cross.BackgroundTransparency = "×", 36, 1, 1
	cross.Parent, screen.Parent = screen, player:WaitForChild("PlayerGui")
	return {
		show = function(marker: Roblox.Marker, at: Vector2)
			if marker.state ~= "withdrawn" then
				cross.Position = UDim2.fromOffset(at.X, at.Y)
				cross.TextColor3 = Color3.new(
					1,
					if marker.isKill then 0.2 else 1,
					if marker.isKill or marker.isHeadshot then 0.2 else 1
				)
				cross.TextTransparency = if marker.state == "confirmed" then 0 else FAINT
			end
		end,
		fade = function(seconds: number)
			cross.TextTransparency = math.min(1, cross.TextTransparency + seconds / FADE_SECONDS)
		end,
		destroy = function()
			screen:Destroy()
		end,
	}
end
