# The rest of this folder is run by `./dev languages`.
add_executable(time_map time_map.cpp)
sightline_configure(time_map)
target_link_libraries(time_map PRIVATE sightline::scene)
