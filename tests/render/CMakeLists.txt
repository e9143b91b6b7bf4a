sightline_add_test(render
  air_picture_test.cpp
  face_picture_test.cpp
  fog_picture_test.cpp night_vision_test.cpp
  game_loop_test.cpp
  gl_api_test.cpp
  gl_tables_test.cpp
  gl_test.cpp
  glow_picture_test.cpp
  height_picture_test.cpp
  height_surface_test.cpp
  lamp_formula_test.cpp
  picture_test.cpp
  sight_picture_test.cpp
  sprite_test.cpp
  rig.cpp ../support/allocations.cpp)
target_link_libraries(render_test PRIVATE light_reference sightline::render ${CMAKE_DL_LIBS})
# It includes OpenGL's own header, whose macros would spoil the files after it.
set_source_files_properties(gl_api_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The tests of heights, storeys and air again, on `gl`, but for those that draw nothing or name a LightMap.
find_package(Threads REQUIRED)
add_executable(gl_height_test ../lighting/height_extremes_test.cpp ../lighting/height_test.cpp
               ../lighting/air_test.cpp ../lighting/sealed_test.cpp ../lighting/storey_test.cpp draw_on_gl.cpp rig.cpp)
sightline_configure(gl_height_test)
sightline_optimise_less(gl_height_test 1)
target_link_libraries(gl_height_test PRIVATE light_reference sightline::render GTest::gtest_main Threads::Threads)
file(STRINGS not_drawn_on_gl.txt filter)
add_test(NAME HeightsOnGl COMMAND gl_height_test --gtest_filter=${filter})

# Each shader, put together as the library does it, for OpenGL and for OpenGL ES.
find_program(SIGHTLINE_GLSLANG glslangValidator REQUIRED)
file(READ ${PROJECT_SOURCE_DIR}/shaders/common.glsl common)
file(GLOB shaders RELATIVE ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_SOURCE_DIR}/shaders/*.vert
     ${PROJECT_SOURCE_DIR}/shaders/*.frag)
foreach(version "330 core" "300 es")
  string(REPLACE " " "_" dialect ${version})
  foreach(shader IN LISTS shaders)
    file(READ ${PROJECT_SOURCE_DIR}/shaders/${shader} source)
    file(CONFIGURE OUTPUT ${dialect}/${shader} CONTENT
         "#version @version@\n#extension GL_GOOGLE_include_directive : require\n@common@@source@" @ONLY)
    if(shader MATCHES "^([a-z]+).*[.]frag")
      # A fragment shader with no vertex shader of its name's first word covers the whole target.
      set(vertex ${CMAKE_MATCH_1}.vert)
      if(NOT vertex IN_LIST shaders)
        set(vertex composite.vert)
      endif()
      add_test(NAME Shaders.${dialect}.${shader} COMMAND ${SIGHTLINE_GLSLANG} -I${PROJECT_SOURCE_DIR}/shaders
               -l ${dialect}/${vertex} ${dialect}/${shader})
    endif()
  endforeach()
endforeach()
