# These tests start programs and an X server, as POSIX systems do.
if(NOT UNIX OR APPLE)
  return()
endif()

find_package(X11 REQUIRED)
sightline_add_test(app
  program.cpp screen.cpp
  command_test.cpp drawing_test.cpp editor_test.cpp fog_test.cpp guards_test.cpp level_editing_test.cpp light_command_test.cpp
  real_data_test.cpp render_test.cpp window_test.cpp
  workspace_test.cpp)
target_link_libraries(app_test PRIVATE sightline_app_core nlohmann_json::nlohmann_json X11::X11)
# The work is done by the program that these tests start.
sightline_optimise_less(app_test 0)
add_library(keep_loaded MODULE keep_loaded.cpp)
target_compile_definitions(app_test PRIVATE
  SIGHTLINE_PROGRAM="$<TARGET_FILE:sightline_app>" SIGHTLINE_KEEP_LOADED="$<TARGET_FILE:keep_loaded>")
add_dependencies(app_test sightline_app keep_loaded)
# Xlib's macros have names such as None and Bool.
set_source_files_properties(screen.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
