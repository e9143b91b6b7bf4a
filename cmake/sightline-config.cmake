# find_package(sightline) gives each installed library whose dependencies are on this machine.
# Name COMPONENTS (visibility, lighting, gl, render, scene) to be told why one is missing.
cmake_policy(VERSION 3.21...4.0)
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")

foreach(_sightline_library visibility lighting gl render scene)
  set(sightline_${_sightline_library}_FOUND FALSE)
  set(_sightline_targets "${CMAKE_CURRENT_LIST_DIR}/${_sightline_library}-targets.cmake")
  if(EXISTS "${_sightline_targets}")
    sightline_find_dependencies(${_sightline_library} QUIET)
    if(sightline_missing)
      list(JOIN sightline_missing ", " sightline_missing)
      set(_sightline_${_sightline_library}_problem "needs packages that were not found: ${sightline_missing}")
    else()
      include("${_sightline_targets}")
      set(sightline_${_sightline_library}_FOUND TRUE)
    endif()
  endif()
  if(NOT sightline_visibility_FOUND)
    break()  # The others are built on it.
  endif()
endforeach()

foreach(_sightline_library visibility ${sightline_FIND_COMPONENTS})
  if(NOT sightline_${_sightline_library}_FOUND
     AND (sightline_FIND_REQUIRED_${_sightline_library} OR _sightline_library STREQUAL "visibility"))
    if(NOT DEFINED _sightline_${_sightline_library}_problem)
      set(_sightline_${_sightline_library}_problem "is not part of this installation")
    endif()
    set(sightline_NOT_FOUND_MESSAGE "sightline::${_sightline_library} ${_sightline_${_sightline_library}_problem}.")
    set(sightline_FOUND FALSE)
    break()
  endif()
endforeach()
