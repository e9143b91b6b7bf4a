# Each file is a program, built as NAME in this folder of the build tree.
find_package(glfw3 CONFIG REQUIRED)
find_package(OpenGL REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_compile_options(example_${name} PRIVATE ${sightline_warnings})
  if(name STREQUAL "glfw")
    target_link_libraries(example_${name} PRIVATE sightline::gl glfw OpenGL::GL)
  else()
    target_link_libraries(example_${name} PRIVATE sightline::paths sightline::render sightline::scene SDL2::SDL2)
  endif()
endforeach()

add_test(NAME Example.Hello COMMAND example_hello)
set_tests_properties(Example.Hello PROPERTIES PASS_REGULAR_EXPRESSION "^Before the box: 1. Behind it: 0.\n$")
add_test(NAME Example.Chase COMMAND example_chase)
set_tests_properties(Example.Chase PROPERTIES PASS_REGULAR_EXPRESSION "^The way is 14.5 long.\n$")
add_test(NAME Example.Room COMMAND example_room)
set_tests_properties(Example.Room PROPERTIES PASS_REGULAR_EXPRESSION "^Area 70, 8 corners, the far side is hidden.\n$")
add_test(NAME Example.Recipes COMMAND example_recipes ${CMAKE_CURRENT_SOURCE_DIR}/level.tmx)
string(JOIN "\n" recipes_print
  "^Seen crouching: 0. Standing: 1."
  "Slid to 4.0, 6.0."
  "Outside 1.3, in the cave 0.0, and under a new shaft 0.6."
  "West 255, east 0, goblin 1. West 64, east 255, goblin 0. Restored 1."
  "Through the smoke 0.06, at its edge 0.50. In the spell 0.0."
  "Near the surface 0.8, in the deep 0.1."
  "Seen through the sprite: 0."
  "Shapes: 2. Lights: 1. Lit: 52%.\n$")
set_tests_properties(Example.Recipes PROPERTIES PASS_REGULAR_EXPRESSION "${recipes_print}")
add_test(NAME Example.Yard COMMAND example_yard 3)
set_tests_properties(Example.Yard PROPERTIES
                     ENVIRONMENT SDL_VIDEODRIVER=dummy PASS_REGULAR_EXPRESSION "^Legs 0.1, head 0.9.\n$")

add_test(NAME Example.Tower COMMAND example_tower 3)
set_tests_properties(Example.Tower PROPERTIES
                     ENVIRONMENT SDL_VIDEODRIVER=dummy PASS_REGULAR_EXPRESSION "^On the bridge 0.8, under it 0.2.\n$")

# The game runs until it is stopped, and `timeout` exits with 124 when it has had to stop it.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME Example.StealthKeepsRunning
           COMMAND sh -c [[timeout 2 "$0"; test $? = 124]] $<TARGET_FILE:example_stealth>)
  set_tests_properties(Example.StealthKeepsRunning PROPERTIES
                       ENVIRONMENT SDL_VIDEODRIVER=dummy FAIL_REGULAR_EXPRESSION "Sanitizer")

  # The floor is 200, times an ambient of 0.1 plus a falloff of 1, 0.5625 and 0. GLFW unloads the driver, whose
  # memory would then look like a leak.
  add_test(NAME Example.Glfw COMMAND xvfb-run -a $<TARGET_FILE:example_glfw> --probe)
  set_tests_properties(Example.Glfw PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0 PASS_REGULAR_EXPRESSION
                       "At the lamp: 220. Halfway to its range: 13[23]. Behind a crate: 20.\n$")
endif()
