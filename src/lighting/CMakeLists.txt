sightline_add_library(lighting
  band.cpp camera.cpp canvas.cpp coverage.cpp envelope.cpp explored_map.cpp face.cpp face_builder.cpp face_cache.cpp
  front_end.cpp kernels_avx2.cpp kernels_baseline.cpp lamp.cpp light_map.cpp light_meter.cpp near_walls.cpp
  penumbra.cpp rasterizer.cpp sliver.cpp source.cpp validate.cpp)
sightline_forbid_exceptions(sightline_lighting)
target_link_libraries(sightline_lighting PUBLIC sightline::visibility)
