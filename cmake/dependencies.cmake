# What each library links to. This file is installed too, so that find_package(sightline) finds the same.

# sightline_find_dependencies(LIBRARY REQUIRED|QUIET) sets sightline_missing to the packages not found.
function(sightline_find_dependencies library mode)
  set(missing "")
  if(library STREQUAL "render")
    _sightline_find(SDL2::SDL2 SDL2 2.0.18 CONFIG)
  elseif(library STREQUAL "scene")
    _sightline_find(nlohmann_json::nlohmann_json nlohmann_json CONFIG)
    _sightline_find(pugixml::pugixml pugixml CONFIG)
    _sightline_find(ZLIB::ZLIB ZLIB)
    # zstd's own CMake targets are named differently from one release to the next.
    find_package(PkgConfig ${mode})
    if(PKG_CONFIG_FOUND)
      pkg_check_modules(sightline_zstd ${mode} IMPORTED_TARGET libzstd)
    endif()
    if(NOT TARGET PkgConfig::sightline_zstd)
      list(APPEND missing libzstd)
    endif()
  else()
    _sightline_find(glm::glm glm CONFIG)
  endif()
  set(sightline_missing "${missing}" PARENT_SCOPE)
endfunction()

# A game that already has the target, from a copy of its own, keeps it.
macro(_sightline_find target package)
  if(NOT TARGET ${target})
    find_package(${package} ${ARGN} ${mode})
  endif()
  if(NOT TARGET ${target})
    list(APPEND missing ${package})
  endif()
endmacro()
