find_path(SIGHTLINE_RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(SIGHTLINE_RECAST_LIBRARY Recast REQUIRED)
find_library(SIGHTLINE_DETOUR_LIBRARY Detour REQUIRED)

add_executable(paths_bench paths.cpp detour_ruler.cpp ../support/test_data.cpp)
sightline_configure(paths_bench)
target_include_directories(paths_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(paths_bench SYSTEM PRIVATE ${SIGHTLINE_RECAST_INCLUDE})
target_link_libraries(paths_bench PRIVATE sightline::paths nlohmann_json::nlohmann_json benchmark::benchmark_main
                      ${SIGHTLINE_RECAST_LIBRARY} ${SIGHTLINE_DETOUR_LIBRARY})
