sightline_add_library(visibility
  ../geometry/abort.cpp
  ../geometry/exact.cpp
  ../geometry/geometry.cpp
  ../geometry/trig.cpp
  mesh/mesh.cpp
  mesh/mesh_build.cpp
  mesh/mesh_remove.cpp
  world/box_tree.cpp
  world/change_log.cpp
  world/ring_winding.cpp
  world/shape_traits.cpp
  world/solids.cpp
  world/tile_grid.cpp
  world/validate.cpp
  world/wall_store.cpp
  world/world.cpp
  world/world_add.cpp
  spans/horizon.cpp
  spans/loose_walls.cpp
  spans/mesh_walk.cpp
  spans/mesh_wave.cpp
  spans/sectors.cpp
  spans/spans.cpp
  outline/outline.cpp
  outline/outline_in_range.cpp
  outline/outline_writer.cpp
  outline/plain_steps.cpp
  queries/batches.cpp
  queries/circle_cast.cpp
  queries/circle_sight.cpp
  queries/exposure.cpp
  queries/inside_polygon.cpp
  queries/polygon.cpp
  queries/push_out.cpp
  queries/ray_hit.cpp
  queries/raycast.cpp
  queries/raycast_all.cpp
  queries/sight_3d.cpp
  queries/tint.cpp
  queries/visibility.cpp)
sightline_forbid_exceptions(sightline_visibility)
target_include_directories(sightline_visibility PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/geometry/include>)
target_link_libraries(sightline_visibility PUBLIC glm::glm)
# GCC pairs x and y in vector registers, then takes them apart again through memory on the critical path.
target_compile_options(sightline_visibility PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
