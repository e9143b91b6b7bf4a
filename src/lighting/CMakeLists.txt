sightline_add_library(lighting
  math/nearest_hits.cpp math/tasks.cpp
  shadows/lamp_disc.cpp shadows/near_walls.cpp shadows/outline.cpp shadows/penumbra.cpp
  shadows/penumbra_values.cpp shadows/shadow.cpp shadows/shadow_cache.cpp shadows/shadow_reader.cpp
  shadows/sliver.cpp
  casters/caster_search.cpp casters/casters.cpp casters/disc_samples.cpp casters/occlusion.cpp
  casters/prisms.cpp
  masks/hard_shadows.cpp masks/lids.cpp masks/mask_painter.cpp masks/polygon_fill.cpp
  lamps/lamp.cpp lamps/texture.cpp
  direct/direct_light.cpp direct/shine.cpp direct/spot_block.cpp
  glow/floor_cell.cpp glow/floor_mesh.cpp glow/floor_tree.cpp glow/form_factors.cpp glow/glow.cpp
  glow/patch_light.cpp glow/patches.cpp glow/placed_glow.cpp glow/radiosity.cpp glow/standing.cpp
  fog/explored_file.cpp fog/explored_map.cpp fog/explored_window.cpp fog/level_sheets.cpp
  fog/outline_cutter.cpp fog/pieces.cpp fog/reveal.cpp fog/sight.cpp fog/viewer.cpp
  zones/zones.cpp
  tables/caster_table.cpp tables/outline_table.cpp tables/sliver_table.cpp
  faces/face_map.cpp faces/face_pieces.cpp faces/face_region.cpp faces/face_table.cpp faces/sill_light.cpp
  faces/wall_faces.cpp
  field/light_field.cpp field/lit_reveal.cpp field/readings.cpp field/validate.cpp
  frame/camera.cpp frame/light_tables.cpp frame/masks.cpp frame/wall_pixels.cpp
  frame/wall_texels.cpp
  cpu/rasterizer.cpp
  air/air.cpp air/wall_cuts.cpp
  sprites/shape_surfaces.cpp sprites/sprite_grids.cpp sprites/surface_grids.cpp sprites/upright_mesh.cpp
  light_map.cpp preparer.cpp)
sightline_forbid_exceptions(sightline_lighting)
target_link_libraries(sightline_lighting PUBLIC sightline::visibility)
# GCC pairs up a point's x and y through the stack, and stalls on it. The loops that matter use vectors by hand.
target_compile_options(sightline_lighting PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
