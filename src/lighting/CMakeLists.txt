sightline_add_library(lighting
  math/nearest_hits.cpp
  shadows/lamp_disc.cpp
  shadows/near_walls.cpp
  shadows/outline.cpp
  shadows/penumbra.cpp
  shadows/shadow.cpp
  shadows/shadow_cache.cpp
  shadows/sliver.cpp
  lamps/lamp.cpp
  lamps/light_texture.cpp
  lamps/point_lights.cpp
  faces/face.cpp
  faces/face_builder.cpp
  faces/face_cache.cpp
  fog/explored_map.cpp
  frame/camera.cpp
  frame/light_list.cpp
  frame/preparer.cpp
  frame/screen_layout.cpp
  frame/validate.cpp
  cpu/band.cpp
  cpu/kernels.cpp
  cpu/rasterizer.cpp
  light_map.cpp
  light_meter.cpp)
sightline_forbid_exceptions(sightline_lighting)
target_link_libraries(sightline_lighting PUBLIC sightline::visibility)
# GCC pairs up a point's x and y through the stack, and stalls on it. The loops that matter use vectors by hand.
target_compile_options(sightline_lighting PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
