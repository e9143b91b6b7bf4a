sightline_add_library(paths graph.cpp legs.cpp overlay.cpp path_finder.cpp places.cpp planner.cpp search.cpp)
sightline_forbid_exceptions(sightline_paths)
target_link_libraries(sightline_paths PUBLIC sightline::visibility)
