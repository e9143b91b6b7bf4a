# Each file of shaders/ goes into gl/shaders.hpp, named as the file is, less its comments and most spaces.
# A .glsl file is a string. A shader is a list of them: common.glsl, the files that it includes, and its own text.
set(shaders "// Made from shaders/ by src/gl/CMakeLists.txt.\n#pragma once\n\n")
string(APPEND shaders "namespace sightline::detail::lighting::shaders {\n")
file(GLOB parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl)
file(GLOB stages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.vert ${PROJECT_SOURCE_DIR}/shaders/*.frag)
set(paths ${parts} ${stages})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
foreach(path IN LISTS paths)
  file(READ ${path} text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
  string(REGEX REPLACE "([,?:*/=<>&|]) " "\\1" text "${text}")
  string(REGEX REPLACE " ([?:*/=<>&|{])" "\\1" text "${text}")
  cmake_path(GET path FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} identifier)
  if(path IN_LIST parts)
    string(APPEND shaders "inline constexpr const char* ${identifier} = R\"glsl(${text})glsl\";\n")
  else()
    string(REGEX MATCHALL "[a-z_]+[.]glsl" included "common.glsl ${text}")
    list(TRANSFORM included REPLACE "[.]" "_")
    list(JOIN included ", " included)
    string(REGEX REPLACE "#include [^\n]*" "" text "${text}")
    string(APPEND shaders "inline constexpr const char* ${identifier}[] = {${included}, R\"glsl(${text})glsl\"};\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT generated/gl/shaders.hpp CONTENT "@shaders@}\n" @ONLY)

sightline_add_library(gl
  objects.cpp
  saved_state.cpp
  tables.cpp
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
