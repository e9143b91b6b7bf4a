# The WebAssembly modules of the npm package and the web demo. Configure with `emcmake`, as `./dev npm` does.
cmake_minimum_required(VERSION 3.21...4.0)
project(sightline_web LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each library as one file")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-Oz -flto -msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=0 -fno-pic -fno-rtti)
add_compile_definitions(NDEBUG)
add_link_options(-Oz -flto -sMALLOC=emmalloc -fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)

# These libraries are only headers, so the system's will do. The rest of its headers must stay out of reach.
function(borrow_headers target folder header)
  find_path(${folder}_parent ${folder}/${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(COPY ${${folder}_parent}/${folder} DESTINATION ${PROJECT_BINARY_DIR}/borrowed)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${PROJECT_BINARY_DIR}/borrowed)
endfunction()
borrow_headers(glm::glm glm vec2.hpp)
borrow_headers(nlohmann_json::nlohmann_json nlohmann json.hpp)
# no_parsers.cpp stands in for the two files that use these, and in the demo host.cpp does.
foreach(parser pugixml::pugixml ZLIB::ZLIB PkgConfig::sightline_zstd)
  add_library(${parser} INTERFACE IMPORTED)
endforeach()

set(SIGHTLINE_C ON)
set(SIGHTLINE_SCENE ON)
add_subdirectory(${root} sightline EXCLUDE_FROM_ALL)
get_target_property(sources sightline_scene SOURCES)
list(REMOVE_ITEM sources import/tiled/unpack.cpp import/tiled/xml_parser.cpp)
set_property(TARGET sightline_scene PROPERTY SOURCES ${sources})
target_compile_options(sightline_scene PRIVATE -frtti)

# All is built at -Oz, but for the two libraries in which a frame spends its time.
foreach(library visibility lighting)
  target_compile_options(sightline_${library} PRIVATE -O2)
endforeach()
# These parts of them take little of that time, or gain little.
file(GLOB small ${root}/src/lighting/fog/explored_*.cpp)
foreach(name field/light_field field/validate fog/level_sheets fog/pieces fog/reveal frame/camera
             frame/light_tables frame/masks preparer frame/wall_pixels frame/wall_texels glow/floor_cell
             glow/floor_tree glow/glow faces/face_map faces/face_pieces faces/face_region faces/wall_faces
             light_map tables/outline_table air/air air/wall_cuts casters/disc_samples casters/prisms
             faces/face_table field/lit_reveal field/readings fog/outline_cutter fog/sight fog/viewer
             glow/floor_mesh glow/patches glow/radiosity glow/standing lamps/lamp lamps/texture masks/lids
             shadows/lamp_disc shadows/shadow_cache sprites/shape_surfaces sprites/surface_grids
             sprites/upright_mesh tables/caster_table tables/sliver_table zones/zones)
  list(APPEND small ${root}/src/lighting/${name}.cpp)
endforeach()
set_source_files_properties(${small} TARGET_DIRECTORY sightline_lighting PROPERTIES COMPILE_OPTIONS -Oz)
# And these only feed the loops over pixels.
set(smaller casters/caster_search casters/casters direct/direct_light direct/shine direct/spot_block
    faces/sill_light glow/patch_light glow/placed_glow masks/hard_shadows masks/mask_painter shadows/near_walls
    shadows/outline shadows/shadow shadows/sliver sprites/sprite_grids)
list(TRANSFORM smaller REPLACE ".+" "${root}/src/lighting/\\0.cpp")
set_source_files_properties(${smaller} TARGET_DIRECTORY sightline_lighting PROPERTIES COMPILE_OPTIONS -Os)
set(rare mesh/mesh_build mesh/mesh_remove queries/circle_cast queries/exposure queries/push_out
    queries/raycast_all queries/sight_3d queries/tint world/change_log world/ring_winding world/shape_traits
    world/solids world/tile_grid world/validate world/wall_store world/world_add)
list(TRANSFORM rare REPLACE ".+" "${root}/src/visibility/\\0.cpp")
set_source_files_properties(${rare} TARGET_DIRECTORY sightline_visibility PROPERTIES COMPILE_OPTIONS -Oz)

file(STRINGS ${root}/src/c/include/sightline/sightline.h functions REGEX "^SL_API ")
list(TRANSFORM functions REPLACE "^[^(]* (sl_[a-z0-9_]+)[(].*" "_\\1")
list(FILTER functions INCLUDE REGEX "^_sl_")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/src/c/include/sightline/sightline.h)

# add_module(NAME FOLDER EXPORTS RUNTIME_METHODS sources...) makes FOLDER/NAME.wasm and the NAME.js that runs it.
function(add_module name folder exports methods)
  add_executable(${name} ${ARGN})
  list(JOIN exports , exports)
  target_link_options(${name} PRIVATE --no-entry -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0
                      -sINCOMING_MODULE_JS_API=wasmBinary -sEXPORTED_FUNCTIONS=_malloc,_free,${exports}
                      -sEXPORTED_RUNTIME_METHODS=HEAPU8,${methods})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
endfunction()
set(webgl2 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)

# The reader is as large as all the rest, so it is a module of its own, which only `loadScene` fetches.
set(core_functions ${functions})
list(FILTER core_functions EXCLUDE REGEX "_scene_|_init_|_user_data|_version|_world_copy|_has_shape")
add_module(core ${PROJECT_SOURCE_DIR}/dist/wasm "${core_functions};_webgl_loader" GL webgl_loader.cpp no_parsers.cpp)
target_link_libraries(core PRIVATE sightline::c sightline::scene nlohmann_json::nlohmann_json)
target_compile_features(core PRIVATE cxx_std_20)
target_include_directories(core PRIVATE ${root}/src ${root}/src/geometry/include)
target_link_options(core PRIVATE ${webgl2} -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sFILESYSTEM=0)

list(FILTER functions INCLUDE REGEX "_scene_|_error_")
list(REMOVE_ITEM functions _sl_scene_create_world)
add_module(reader ${PROJECT_SOURCE_DIR}/dist/wasm "${functions}" addFunction no_parsers.cpp)
target_link_libraries(reader PRIVATE sightline::c sightline::scene nlohmann_json::nlohmann_json)
target_include_directories(reader PRIVATE ${root}/src)
target_link_options(reader PRIVATE -sALLOW_TABLE_GROWTH -sFILESYSTEM=0)

configure_file(${root}/LICENSE ${PROJECT_SOURCE_DIR}/dist/LICENSE COPYONLY)

add_executable(determinism ${root}/tests/visibility/determinism.cpp)
target_include_directories(determinism PRIVATE ${root}/src ${root}/tests)
target_compile_options(determinism PRIVATE -ffp-contract=off)
target_link_libraries(determinism PRIVATE sightline::paths)
# Node would take a .js file for a module, under any package.json that says so.
set_target_properties(determinism PROPERTIES SUFFIX .cjs)

# `./dev npm bench` builds this, with the package's own libraries and flags.
add_executable(time_game EXCLUDE_FROM_ALL ${root}/tests/bench/game.cpp ${root}/tests/bench/time_game.cpp
               ${root}/tests/lighting/stage.cpp)
target_include_directories(time_game PRIVATE ${root}/tests)
target_link_libraries(time_game PRIVATE sightline::lighting)
target_link_options(time_game PRIVATE --profiling-funcs)
set_target_properties(time_game PROPERTIES SUFFIX .cjs)

add_subdirectory(${root}/tests/web/pictures pictures)
add_subdirectory(demo/engine)
