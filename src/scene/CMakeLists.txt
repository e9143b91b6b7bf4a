sightline_add_library(scene
  $<TARGET_OBJECTS:sightline_io>
  art.cpp
  gaps.cpp
  image_size.cpp
  json.cpp
  loader.cpp
  scene_data.cpp
  scene_file.cpp
  scene_reader.cpp
  scene_writer.cpp
  validate.cpp
  import/ldtk.cpp
  import/ldtk_levels.cpp
  import/level_builder.cpp
  import/light_properties.cpp
  import/moving_ai.cpp
  import/names.cpp
  import/tiled.cpp
  import/tiled_assets.cpp
  import/tiled_cells.cpp
  import/tiled_geometry.cpp
  import/tiled_xml.cpp
  import/universal_vtt.cpp)
target_link_libraries(sightline_scene
  PUBLIC sightline::lighting
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB PkgConfig::sightline_zstd)
