sightline_add_library(visibility
  ../geometry/abort.cpp
  ../geometry/exact.cpp
  ../geometry/geometry.cpp
  ../geometry/trig.cpp
  box_tree.cpp
  envelope.cpp
  exposure.cpp
  loose_walls.cpp
  mesh.cpp
  mesh_build.cpp
  mesh_remove.cpp
  mesh_walk.cpp
  mesh_wave.cpp
  outline.cpp
  outline_in_range.cpp
  outline_writer.cpp
  plain_steps.cpp
  polygon.cpp
  push_out.cpp
  raycast.cpp
  sectors.cpp
  shape_traits.cpp
  solids.cpp
  spans.cpp
  tile_grid.cpp
  visibility.cpp
  wall_store.cpp
  world.cpp
  world_add.cpp)
sightline_forbid_exceptions(sightline_visibility)
target_include_directories(sightline_visibility PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/geometry/include>)
target_link_libraries(sightline_visibility PUBLIC glm::glm)
# GCC pairs x and y in vector registers, then takes them apart again through memory on the critical path.
target_compile_options(sightline_visibility PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
