# Each file is a program, built as NAME in this folder of the build tree.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_compile_options(example_${name} PRIVATE ${sightline_warnings})
  target_link_libraries(example_${name} PRIVATE sightline::render sightline::scene SDL2::SDL2)
endforeach()

add_test(NAME Example.Hello COMMAND example_hello)
set_tests_properties(Example.Hello PROPERTIES PASS_REGULAR_EXPRESSION "^Before the box: 1. Behind it: 0.\n$")
add_test(NAME Example.Room COMMAND example_room)
set_tests_properties(Example.Room PROPERTIES PASS_REGULAR_EXPRESSION "^Area 70, 8 corners, the far side is hidden.\n$")

# The game runs until it is stopped, and `timeout` exits with 124 when it has had to stop it.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME Example.StealthKeepsRunning
           COMMAND sh -c [[timeout 2 "$0"; test $? = 124]] $<TARGET_FILE:example_stealth>)
  set_tests_properties(Example.StealthKeepsRunning PROPERTIES
                       ENVIRONMENT SDL_VIDEODRIVER=dummy FAIL_REGULAR_EXPRESSION "Sanitizer")
endif()
