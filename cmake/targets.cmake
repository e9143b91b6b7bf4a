# How Sightline's own targets are declared. Every flag here is private to its target.

# The language, the warnings and strict floating point, whatever flags a parent project has set.
function(sightline_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -fno-fast-math -ffp-contract=off
                                             -fno-math-errno $<$<BOOL:${SIGHTLINE_WERROR}>:-Werror>)
  endif()
  # Private headers are named from src/, as in "geometry/vec.hpp".
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# sightline_add_library(NAME sources...) makes sightline::NAME, with the folder's include/ public.
function(sightline_add_library name)
  add_library(sightline_${name} ${ARGN})
  add_library(sightline::${name} ALIAS sightline_${name})
  sightline_configure(sightline_${name})
  target_include_directories(sightline_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endfunction()

function(sightline_forbid_exceptions target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
endfunction()

# sightline_add_test(NAME sources...) makes the GoogleTest program NAME_test.
function(sightline_add_test name)
  find_package(GTest CONFIG REQUIRED)
  include(GoogleTest)
  add_executable(${name}_test ${ARGN})
  sightline_configure(${name}_test)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE GTest::gtest_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${name})
endfunction()
