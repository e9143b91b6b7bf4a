# Each file of shaders/ becomes a string in gl/shaders.hpp, named as the file is, less its comments.
set(shaders "// Made from shaders/ by src/gl/CMakeLists.txt.\n#pragma once\n\n")
string(APPEND shaders "namespace sightline::detail::lighting::shaders {\n")
file(GLOB paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl ${PROJECT_SOURCE_DIR}/shaders/*.vert
     ${PROJECT_SOURCE_DIR}/shaders/*.frag)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
foreach(path IN LISTS paths)
  file(READ ${path} text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  cmake_path(GET path FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} identifier)
  string(APPEND shaders "inline constexpr const char* ${identifier} = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/gl/shaders.hpp CONTENT "@shaders@}\n" @ONLY)

sightline_add_library(gl
  objects.cpp
  saved_state.cpp
  upright_patches.cpp
  passes/add_glow.cpp
  passes/add_lights.cpp
  passes/finish.cpp
  passes/gl_frame.cpp
  passes/light_faces.cpp
  passes/light_uprights.cpp
  gl_light_renderer.cpp)
sightline_forbid_exceptions(sightline_gl)
target_include_directories(sightline_gl PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(sightline_gl PUBLIC sightline::lighting)
