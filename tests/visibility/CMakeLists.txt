add_library(brute_force STATIC ../support/brute_force.cpp ../support/brute_rays.cpp ../support/judge.cpp
            ../support/judge_rays.cpp ../support/trial.cpp)
sightline_configure(brute_force)
target_include_directories(brute_force PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(brute_force PUBLIC sightline::visibility)

add_executable(soak soak.cpp)
sightline_configure(soak)
target_link_libraries(soak PRIVATE brute_force)

find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)
sightline_add_test(visibility ../geometry/geometry_test.cpp ../support/test_data.cpp
                   batch_test.cpp cast_test.cpp change_test.cpp cost_test.cpp height_test.cpp property_test.cpp
                   sight_test.cpp world_test.cpp)
target_link_libraries(visibility_test PRIVATE brute_force nlohmann_json::nlohmann_json Threads::Threads)

sightline_add_test(visibility_allocation allocation_test.cpp ../support/allocations.cpp)
target_link_libraries(visibility_allocation_test PRIVATE sightline::visibility)

add_executable(determinism determinism.cpp)
sightline_configure(determinism)
target_include_directories(determinism PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(determinism PRIVATE sightline::paths)
add_test(NAME determinism COMMAND determinism)

# Again with AVX2 switched off, so that the plain code is tested on any machine.
foreach(program visibility_test visibility_allocation_test determinism)
  add_test(NAME ${program}_plain COMMAND ${program})
  set_tests_properties(${program}_plain PROPERTIES ENVIRONMENT SIGHTLINE_NO_AVX2=1 LABELS visibility)
endforeach()
