-- A lamp on the pointer among three crates. `love . FILE.png` saves one frame and ends.
local ffi = require("ffi")
local sl = require("sightline")

local crates = {{200, 120}, {420, 130}, {340, 260}}
local world, map = ffi.new("sl_world"), ffi.new("sl_light_map")
sl.world_create(world)
sl.light_map_create(nil, map)
for _, crate in ipairs(crates) do
  sl.add_box(world, {24, 24}, sl.new("shape_options", {transform = {crate}}), nil)
end

-- A pointer in a struct does not keep what it points to from the garbage collector, so this table does.
local scene = {
  lamp = sl.new("light", {position = {320, 180}, range = 400, color = {1, 0.8, 0.5}, source_radius = 8}),
  settings = sl.new("settings", {ambient = {0.1, 0.12, 0.2}, wall_depth = 16}),
}
scene.frame = sl.new("frame", {lights = scene.lamp, light_count = 1, settings = scene.settings})

local data = love.image.newImageData(640, 360)
local light = love.graphics.newImage(data)
local pixels = ffi.new("const uint8_t*[1]")

function love.draw()
  love.graphics.clear(love.math.colorFromBytes(210, 210, 210))
  love.graphics.setColor(love.math.colorFromBytes(200, 130, 70))
  for _, crate in ipairs(crates) do love.graphics.rectangle("fill", crate[1] - 24, crate[2] - 24, 48, 48) end

  sl.light_map_draw(map, world, scene.frame, {640, 360}, pixels)
  ffi.copy(data:getFFIPointer(), pixels[0], data:getSize())
  light:replacePixels(data)
  love.graphics.setColor(1, 1, 1)
  love.graphics.setBlendMode("multiply", "premultiplied")
  love.graphics.draw(light)
  love.graphics.setBlendMode("alpha")
end

function love.load(arguments)
  if not arguments[1] then
    function love.mousemoved(x, y) scene.lamp.position = {x, y} end
    return
  end
  love.graphics.captureScreenshot(function(picture)
    local file = assert(io.open(arguments[1], "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
    love.event.quit()
  end)
end
