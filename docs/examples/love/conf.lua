function love.conf(t)
  t.window.title, t.window.width, t.window.height = "Sightline", 640, 360
  t.modules.audio = false
end
