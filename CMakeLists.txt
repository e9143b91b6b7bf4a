cmake_minimum_required(VERSION 3.21)
project(sightline VERSION 1.0.0 LANGUAGES CXX DESCRIPTION "Exact, fast 2D lighting and visibility")

option(SIGHTLINE_RENDER "Build sightline::render (needs SDL2)" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_SCENE "Build sightline::scene (needs the parsers)" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_APP "Build the command line and the demo" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_BENCH "Build the benchmarks" OFF)
option(SIGHTLINE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/targets.cmake)
find_package(glm CONFIG REQUIRED)

if(SIGHTLINE_TESTS)
  enable_testing()
endif()
foreach(folder src/visibility src/lighting src/render src/scene src/app
               tests/visibility tests/lighting tests/render tests/scene tests/app)
  string(REGEX REPLACE ".*/" "" part ${folder})
  string(TOUPPER ${part} part)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt
     AND (NOT DEFINED SIGHTLINE_${part} OR SIGHTLINE_${part})
     AND (SIGHTLINE_TESTS OR folder MATCHES "^src"))
    add_subdirectory(${folder})
  endif()
endforeach()
