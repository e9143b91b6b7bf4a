sightline_add_test(scene
  art_test.cpp
  every_field_test.cpp
  gaps_test.cpp
  level_reference_test.cpp
  save_test.cpp
  scene_file_test.cpp
  version_2_test.cpp
  version_3_test.cpp
  import/alpha_walls_test.cpp
  import/foundry_test.cpp
  import/ldtk_test.cpp
  import/level_cases_test.cpp
  import/level_properties_test.cpp
  import/moving_ai_test.cpp
  import/real_levels_test.cpp
  import/tiled_cells_test.cpp
  import/tiled_layout_test.cpp
  import/tiled_objects_test.cpp
  import/tiled_walls_test.cpp
  import/universal_vtt_test.cpp
  import/wall_choice_test.cpp)
target_link_libraries(scene_test PRIVATE sightline::scene nlohmann_json::nlohmann_json ZLIB::ZLIB PkgConfig::sightline_zstd)
target_compile_definitions(scene_test PRIVATE SCENE_TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
# These tests are mostly tables of expected values, which take far longer to optimise than to run.
target_compile_options(scene_test PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
