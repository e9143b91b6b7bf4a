# Text and whole files. sightline::scene and the command line each take a private copy.
add_library(sightline_io OBJECT files.cpp text.cpp)
sightline_configure(sightline_io)
set_target_properties(sightline_io PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(sightline_io PRIVATE sightline::visibility nlohmann_json::nlohmann_json)
