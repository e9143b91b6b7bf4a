# Checks the library's exports against the header, and the header against what each release declared.
# Run with -DLIBRARY=... -DNM=... -P.
cmake_minimum_required(VERSION 3.21)

# Without comments or spaces, and with no semicolons or brackets, which would upset CMake's lists.
function(read_code path out)
  file(READ ${path} text)
  string(REGEX REPLACE "//[^\n]*| " "" text "${text}")
  string(REGEX REPLACE "[][;]" "|" text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

read_code(${CMAKE_CURRENT_LIST_DIR}/../../src/c/include/sightline/sightline.h header)
string(REPLACE "\n" "" header "${header}")
read_code(${CMAKE_CURRENT_LIST_DIR}/first_release.txt kept)
read_code(${CMAKE_CURRENT_LIST_DIR}/release_1_2.txt added)
string(REGEX MATCHALL "[^\n]+" kept "${kept}${added}")
foreach(declaration IN LISTS kept)
  string(FIND "${header}" "${declaration}" place)
  if(place EQUAL -1)
    message(SEND_ERROR "The header no longer has ${declaration}")
  endif()
endforeach()

string(REGEX MATCHALL "SL_API(sl_status|constchar[*])sl_[a-z0-9_]+" declared "${header}")
list(TRANSFORM declared REPLACE "SL_API(sl_status|constchar[*])" "")
execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY} OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" exported "${table}")
list(TRANSFORM exported STRIP)
list(SORT declared)
list(SORT exported)
if(NOT exported STREQUAL declared)
  message(SEND_ERROR "The library exports\n${exported}\nbut the header declares\n${declared}")
endif()
