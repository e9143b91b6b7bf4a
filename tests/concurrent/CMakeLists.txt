# A program of its own, so that ThreadSanitizer's build need not compile the other lighting tests.
find_package(Threads REQUIRED)
sightline_add_test(concurrent lighting_test.cpp ../lighting/stage.cpp)
target_link_libraries(concurrent_test PRIVATE sightline::lighting Threads::Threads)
