add_library(brute_paths STATIC brute_paths.cpp path_trial.cpp)
sightline_configure(brute_paths)
target_include_directories(brute_paths PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(brute_paths PUBLIC sightline::paths)

find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)
sightline_add_test(paths paths_test.cpp ../support/test_data.cpp)
target_link_libraries(paths_test PRIVATE brute_paths nlohmann_json::nlohmann_json Threads::Threads)
