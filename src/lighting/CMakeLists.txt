sightline_add_library(lighting
  band.cpp camera.cpp canvas.cpp coverage.cpp envelope.cpp explored_map.cpp face.cpp face_builder.cpp face_cache.cpp
  front_end.cpp kernels_avx2.cpp kernels_baseline.cpp lamp.cpp light_map.cpp light_meter.cpp light_texture.cpp near_walls.cpp
  penumbra.cpp rasterizer.cpp sliver.cpp source.cpp validate.cpp)
sightline_forbid_exceptions(sightline_lighting)
target_link_libraries(sightline_lighting PUBLIC sightline::visibility)
# GCC pairs up a point's x and y through the stack, and stalls on it. The loops that matter use vectors by hand.
target_compile_options(sightline_lighting PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
