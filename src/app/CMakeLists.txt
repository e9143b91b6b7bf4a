find_package(Threads REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sightline_sdl_image REQUIRED IMPORTED_TARGET SDL2_image)

# Distributions lay Dear ImGui out differently, and its CMake packages ask for back ends that are not used here.
find_path(SIGHTLINE_IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(SIGHTLINE_IMGUI_LIBRARY imgui REQUIRED)
set(imgui_libraries ${SIGHTLINE_IMGUI_LIBRARY})
if(NOT SIGHTLINE_IMGUI_LIBRARY MATCHES "\\.(so|dylib)$")
  pkg_check_modules(sightline_imgui QUIET imgui)
  list(APPEND imgui_libraries ${sightline_imgui_LINK_LIBRARIES})
endif()

# All but the command line and the window, so that the tests can reach it.
add_library(sightline_app_core STATIC
  $<TARGET_OBJECTS:sightline_io>
  common/shapes.cpp common/thread_pool.cpp
  paint/art.cpp paint/bake.cpp paint/bitmap.cpp paint/drawing.cpp paint/fog.cpp paint/props.cpp paint/triangles.cpp
  paint/uprights.cpp
  scenes/built_in.cpp scenes/cavern.cpp scenes/dungeon.cpp scenes/swatches.cpp scenes/stealth.cpp
  scenes/swarm.cpp scenes/brush.cpp scenes/guards.cpp scenes/hillside.cpp scenes/neon.cpp scenes/person.cpp
  scenes/village/buildings.cpp scenes/village/ground.cpp scenes/village/layout.cpp scenes/village/things.cpp
  scenes/village/village.cpp scenes/keep/art.cpp scenes/keep/keep.cpp scenes/keep/layout.cpp
  document/document.cpp document/level_edits.cpp document/loose_files.cpp document/request.cpp
  document/textures.cpp
  target/gl_sheet.cpp target/gl_target.cpp target/render_target.cpp target/sdl_target.cpp
  stage/diagrams.cpp stage/snapshot.cpp stage/stage.cpp stage/working.cpp
  demo/editor.cpp demo/erasing.cpp demo/path_tool.cpp demo/recovery.cpp demo/tiles.cpp demo/workspace.cpp)
sightline_configure(sightline_app_core)
sightline_optimise_less(sightline_app_core 2)
target_link_libraries(sightline_app_core PUBLIC
  sightline::paths sightline::render sightline::scene SDL2::SDL2 PkgConfig::sightline_sdl_image Threads::Threads)

add_executable(sightline_app
  main.cpp cli/commands.cpp cli/points.cpp cli/timing.cpp
  demo/controller.cpp demo/demo.cpp demo/gui.cpp demo/level_panel.cpp demo/panel.cpp
  demo/settings.cpp demo/widgets.cpp)
sightline_configure(sightline_app)
sightline_optimise_less(sightline_app 1)
target_compile_definitions(sightline_app PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}")
target_include_directories(sightline_app SYSTEM PRIVATE ${SIGHTLINE_IMGUI_INCLUDE} ${SIGHTLINE_IMGUI_INCLUDE}/backends)
target_link_libraries(sightline_app PRIVATE
  $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> sightline_app_core CLI11::CLI11 ${imgui_libraries})
# SDL2's flags ask for a program with no console, in which a command would print nothing.
target_link_libraries(sightline_app PRIVATE $<$<BOOL:${MINGW}>:-mconsole>)
# The generator expression keeps multi-configuration generators from adding a folder.
set_target_properties(sightline_app PROPERTIES
  OUTPUT_NAME sightline RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
