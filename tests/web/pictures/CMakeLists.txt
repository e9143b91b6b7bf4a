# The rendering tests for a browser: pictures_test.js has those of tests/render, and gl_height_test.js the tests of
# heights. tests/web/pictures.test.ts runs them.
find_path(googletest src/gtest-all.cc PATHS /usr/src/googletest/googletest NO_CMAKE_FIND_ROOT_PATH)
if(NOT googletest)
  return()
endif()

set(references faces/face_reference glow/glow_reference glow/glow_stages height_reference height_stage reference stage)
list(TRANSFORM references REPLACE ".+" "${root}/tests/lighting/\\0.cpp")
add_library(picture_support STATIC EXCLUDE_FROM_ALL rig.cpp ${references} ${googletest}/src/gtest-all.cc
            ${googletest}/src/gtest_main.cc)
set_source_files_properties(${googletest}/src/gtest-all.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(${references} rig.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_include_directories(picture_support SYSTEM PUBLIC ${googletest} ${googletest}/include)
target_include_directories(picture_support PUBLIC . ${root}/tests ${root}/src ${root}/src/render/include)
target_compile_options(picture_support PUBLIC -fno-lto -frtti)
target_link_libraries(picture_support PUBLIC sightline::gl)
target_link_options(picture_support PUBLIC -O1 ${webgl2} -sENVIRONMENT=web -sEXIT_RUNTIME)

function(add_picture_test name)
  list(TRANSFORM ARGN REPLACE ".+" "${root}/tests/\\0.cpp")
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE picture_support)
endfunction()
add_picture_test(pictures_test render/face_picture_test render/glow_picture_test render/height_picture_test
                 render/height_surface_test render/lamp_formula_test render/fog_picture_test
                 render/night_vision_test render/picture_test render/sight_picture_test)
add_picture_test(gl_height_test lighting/height_extremes_test lighting/height_test render/draw_on_gl)
