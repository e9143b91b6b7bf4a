add_library(brute_force STATIC ../support/brute_force.cpp ../support/judge.cpp ../support/trial.cpp)
sightline_configure(brute_force)
target_include_directories(brute_force PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(brute_force PUBLIC sightline::visibility)

add_executable(soak soak.cpp)
sightline_configure(soak)
target_link_libraries(soak PRIVATE brute_force)
