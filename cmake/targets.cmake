# How Sightline's own targets are declared. Every flag here is private to its target.

if(NOT PROJECT_IS_TOP_LEVEL)
  set(sightline_warnings -w)  # A game's warnings are chosen for its own code.
elseif(MSVC)
  set(sightline_warnings /W3 $<$<BOOL:${SIGHTLINE_WERROR}>:/WX>)
else()
  set(sightline_warnings -Wall -Wextra -Wshadow $<$<BOOL:${SIGHTLINE_WERROR}>:-Werror>)
endif()

# GCC for Windows can use AVX2 only with this flag of binutils 2.38. See src/geometry/simd.hpp.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move sightline_unaligned_moves)
endif()

# The language, the warnings and strict floating point, whatever flags a parent project has set.
function(sightline_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE ${sightline_warnings})
  if(MSVC)
    # To clang-cl, /fp:precise allows fused multiply-adds.
    target_compile_options(${target} PRIVATE /utf-8 /bigobj
      "$<IF:$<CXX_COMPILER_ID:Clang>,/clang:-fno-fast-math;/clang:-ffp-contract=off,/fp:precise>")
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    # To Emscripten the first means its older exceptions, which cannot be mixed with WebAssembly's own.
    target_compile_options(${target} PRIVATE "$<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fexceptions;-frtti>")
  endif()
  if(MINGW)  # Like /bigobj: unoptimised code has more sections than a plain object file can number.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
  endif()
  if(sightline_unaligned_moves)
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    target_compile_definitions(${target} PRIVATE SIGHTLINE_UNALIGNED_MOVES)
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
  set_target_properties(sightline_${name} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}  # Option structs may grow in a minor release.
    POSITION_INDEPENDENT_CODE ON  # A static library can go into a game's plug-in.
    CXX_VISIBILITY_PRESET default
    VISIBILITY_INLINES_HIDDEN ON  # A shared library keeps its own copies of inline functions.
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
  # Position-independent code would otherwise cost GCC its inlining.
  target_compile_options(sightline_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# RTTI is unused but left on: without it, UBSan in a game would report each copy of a LightTexture's shared_ptr.
function(sightline_forbid_exceptions target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions)
  endif()
endfunction()

# For code that takes far longer to optimise fully than that would ever save.
function(sightline_optimise_less target level)
  if(SIGHTLINE_QUICK_BUILD)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O${level}>)
  endif()
endfunction()

# sightline_add_test(NAME sources...) makes the GoogleTest program NAME_test. Where the variable
# sightline_test_plain_code is set, each test runs again with AVX2 switched off, as SUITE.TEST.plain.
function(sightline_add_test name)
  find_package(GTest CONFIG REQUIRED)
  include(GoogleTest)
  add_executable(${name}_test ${ARGN})
  sightline_configure(${name}_test)
  sightline_optimise_less(${name}_test 1)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE GTest::gtest_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${name})
  if(sightline_test_plain_code)
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_SUFFIX .plain
                         PROPERTIES LABELS ${name} ENVIRONMENT SIGHTLINE_NO_AVX2=1)
  endif()
endfunction()
