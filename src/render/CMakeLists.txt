sightline_add_library(render
  cpu_painter.cpp falloff_textures.cpp gl_painter.cpp light_renderer.cpp sdl_mesh.cpp sdl_painter.cpp
  sdl_support.cpp sprite_painter.cpp)
target_link_libraries(sightline_render PUBLIC sightline::gl SDL2::SDL2)
