# Each file of shaders/ becomes a string in render/shaders.hpp, named as the file is.
set(shaders "// Made from shaders/ by src/render/CMakeLists.txt.\n#pragma once\n\n")
string(APPEND shaders "namespace sightline::detail::lighting::shaders {\n")
foreach(name common.glsl composite.frag composite.vert face.frag face.vert lamp.glsl sliver.frag sliver.vert)
  set(path ${PROJECT_SOURCE_DIR}/shaders/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(MAKE_C_IDENTIFIER ${name} identifier)
  string(APPEND shaders "inline constexpr const char* ${identifier} = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/render/shaders.hpp CONTENT "@shaders@}\n" @ONLY)

sightline_add_library(render
  cpu_painter.cpp gl_api.cpp gl_instances.cpp gl_objects.cpp gl_painter.cpp light_renderer.cpp sdl_mesh.cpp
  sdl_painter.cpp sdl_support.cpp)
target_include_directories(sightline_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(sightline_render PUBLIC sightline::lighting SDL2::SDL2)
