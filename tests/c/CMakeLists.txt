find_package(Threads REQUIRED)
sightline_add_test(c errors_test.cpp lighting_test.cpp monkey.cpp support.cpp world_test.cpp)
target_link_libraries(c_test PRIVATE sightline::c sightline::lighting Threads::Threads)
if(SIGHTLINE_SCENE)
  target_sources(c_test PRIVATE scene_test.cpp)
  target_compile_definitions(c_test PRIVATE SIGHTLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
if(SIGHTLINE_RENDER)
  target_sources(c_test PRIVATE gl_test.cpp ../render/rig.cpp)
  target_link_libraries(c_test PRIVATE light_reference sightline::render)
endif()

if(SIGHTLINE_APP)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(sightline_sdl_image REQUIRED IMPORTED_TARGET SDL2_image)
  add_executable(check_picture check_picture.cpp)
  sightline_configure(check_picture)
  sightline_optimise_less(check_picture 0)
  target_link_libraries(check_picture PRIVATE sightline::lighting SDL2::SDL2 PkgConfig::sightline_sdl_image)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Elsewhere a shared library does not use the program's operator new.
  target_sources(c_test PRIVATE allocation_test.cpp ../support/allocations.cpp)

  add_test(NAME CHeader.MatchesTheLibraryAndItsFirstRelease
           COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:sightline_c> -DNM=${CMAKE_NM}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check_header.cmake)

  # A stand-in for a later release, in which every struct that may grow has. c_test runs on it, unrebuilt.
  set(path ${PROJECT_SOURCE_DIR}/src/c/include/sightline/sightline.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} header)
  string(REGEX REPLACE "(  uint32_t size;[^}]*)}" "\\1  uint64_t later[3];\n}" header "${header}")
  file(CONFIGURE OUTPUT later/sightline/sightline.h CONTENT "@header@" @ONLY)
  sightline_add_c_library(sightline_c_later ${CMAKE_CURRENT_BINARY_DIR}/later)
  sightline_optimise_less(sightline_c_later 0)
  set_target_properties(sightline_c_later PROPERTIES OUTPUT_NAME sightline_c SOVERSION ${PROJECT_VERSION_MAJOR}
                        LIBRARY_OUTPUT_DIRECTORY later EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME CGrowth.TodaysTestsPassOnALaterLibrary COMMAND c_test --gtest_filter=-CMonkey.*)
  set_tests_properties(CGrowth.TodaysTestsPassOnALaterLibrary PROPERTIES LABELS c
                       ENVIRONMENT "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:sightline_c_later>;SIGHTLINE_LATER_LIBRARY=1")
endif()
