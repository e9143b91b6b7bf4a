# Installs the libraries and the program, with CMake and pkg-config files that hold no absolute path.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sightline)
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()

# Each library is an export of its own, so that a game needs only the dependencies of those that it uses.
# PUBLIC and PRIVATE name pkg-config modules.
function(sightline_install_library name description)
  cmake_parse_arguments(PARSE_ARGV 2 pc "" "" "PUBLIC;PRIVATE")
  if(NOT TARGET sightline_${name})
    return()
  endif()
  set_property(TARGET sightline_${name} APPEND PROPERTY INSTALL_RPATH ${origin})
  install(TARGETS sightline_${name} EXPORT sightline_${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT sightline_${name} NAMESPACE sightline:: FILE ${name}-targets.cmake DESTINATION ${config_dir})
  install(DIRECTORY src/${name}/include/ TYPE INCLUDE)

  # A static library's users link its dependencies, whether or not they pass --static.
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND pc_PUBLIC ${pc_PRIVATE})
    set(pc_PRIVATE "")
  endif()
  list(JOIN pc_PUBLIC ", " pc_PUBLIC)
  list(JOIN pc_PRIVATE ", " pc_PRIVATE)
  configure_file(cmake/sightline.pc.in pkgconfig/sightline-${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/sightline-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# glm is not named: since 1.0 it has no pkg-config module.
sightline_install_library(visibility "Exact 2D visibility polygons and ray queries")
sightline_install_library(paths "Shortest paths among 2D walls" PUBLIC sightline-visibility)
sightline_install_library(lighting "2D lights, soft shadows and fog of war on the CPU" PUBLIC sightline-visibility)
sightline_install_library(gl "2D lighting on any OpenGL context" PUBLIC sightline-lighting)
sightline_install_library(render "2D lighting through SDL2 and OpenGL" PUBLIC sightline-gl sdl2)
sightline_install_library(scene "Scene files and level importers" PUBLIC sightline-lighting
                          PRIVATE pugixml zlib libzstd)
sightline_install_library(c "2D lighting and visibility for C and other languages")
install(DIRECTORY src/geometry/include/ TYPE INCLUDE)

write_basic_package_version_file(sightline-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/sightline-config.cmake ${PROJECT_BINARY_DIR}/sightline-config-version.cmake
              cmake/dependencies.cmake DESTINATION ${config_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/sightline)

if(TARGET sightline_app)
  set_property(TARGET sightline_app APPEND PROPERTY INSTALL_RPATH ${origin}/${bin_to_lib})
  install(TARGETS sightline_app)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_VENDOR Sightline)
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git(/|$)" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
