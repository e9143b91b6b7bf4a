add_executable(glow_bench glow.cpp ../lighting/glow/glow_stages.cpp ../lighting/stage.cpp)
sightline_configure(glow_bench)
target_include_directories(glow_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(glow_bench PRIVATE sightline::lighting benchmark::benchmark_main)
