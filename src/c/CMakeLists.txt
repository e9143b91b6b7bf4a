set(sources arguments.cpp drawing.cpp errors.cpp explored.cpp frames.cpp generated/structs.cpp handles.cpp
            meter.cpp paths.cpp polygon.cpp queries.cpp scene.cpp world.cpp)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set_property(GLOBAL PROPERTY sightline_c_sources ${sources})

# sightline_add_c_library(TARGET INCLUDE) builds the interface against the sightline.h in the folder INCLUDE.
# It holds the C++ libraries' object files, so it is the one file that a game ships, however they are built.
function(sightline_add_c_library target include)
  get_property(sources GLOBAL PROPERTY sightline_c_sources)
  if(EMSCRIPTEN)
    add_library(${target} STATIC ${sources})
  else()
    add_library(${target} SHARED ${sources})
  endif()
  sightline_configure(${target})
  # C programs must not be asked for a C++ standard.
  set_target_properties(${target} PROPERTIES INTERFACE_COMPILE_FEATURES "" CXX_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE SL_BUILDING SIGHTLINE_VERSION="${PROJECT_VERSION}")
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${include}>
    PRIVATE $<TARGET_PROPERTY:sightline_gl,INTERFACE_INCLUDE_DIRECTORIES> ${PROJECT_SOURCE_DIR}/src/paths/include
            ${PROJECT_SOURCE_DIR}/src/scene/include)
  target_sources(${target} PRIVATE
    $<TARGET_OBJECTS:sightline_visibility> $<TARGET_OBJECTS:sightline_paths>
    $<TARGET_OBJECTS:sightline_lighting> $<TARGET_OBJECTS:sightline_gl>)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:glm::glm>)
  if(TARGET sightline_scene)
    get_target_property(parsers sightline_scene LINK_LIBRARIES)
    list(FILTER parsers EXCLUDE REGEX "^sightline::")
    target_compile_definitions(${target} PRIVATE SIGHTLINE_C_SCENE)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:sightline_scene> $<TARGET_OBJECTS:sightline_io>)
    target_link_libraries(${target} PRIVATE ${parsers})
  endif()
  # The DLL has the name that MSVC gives it, and needs none of the compiler's own beside it.
  if(MINGW)
    set_target_properties(${target} PROPERTIES PREFIX "")
    target_link_options(${target} PRIVATE -static)
  endif()
  # On Windows, only what the header marks is exported anyway.
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-exported_symbol,_sl_*)
  elseif(UNIX AND NOT EMSCRIPTEN)
    target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  endif()
endfunction()

sightline_add_c_library(sightline_c ${CMAKE_CURRENT_SOURCE_DIR}/include)
add_library(sightline::c ALIAS sightline_c)
sightline_optimise_less(sightline_c 1)
# Unlike the C++ libraries, it keeps its binary interface through every minor release.
set_target_properties(sightline_c PROPERTIES EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# scikit-build-core sets this when pip builds the Python package. A wheel can hold no links.
if(SKBUILD)
  set_property(TARGET sightline_c PROPERTY VERSION)
  set_property(TARGET sightline_c PROPERTY SOVERSION)
  install(TARGETS sightline_c LIBRARY DESTINATION sightline COMPONENT python RUNTIME DESTINATION sightline COMPONENT python)
endif()
