find_package(Threads REQUIRED)

add_executable(frames_bench game.cpp game_frames.cpp ../lighting/stage.cpp)
sightline_configure(frames_bench)
target_include_directories(frames_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(frames_bench PRIVATE sightline::lighting benchmark::benchmark_main Threads::Threads)

add_executable(time_game game.cpp time_game.cpp ../lighting/stage.cpp)
sightline_configure(time_game)
target_include_directories(time_game PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(time_game PRIVATE sightline::lighting)

if(TARGET sightline::render)
  add_executable(lighting_bench game.cpp gl_frames.cpp lighting.cpp ../lighting/stage.cpp ../render/rig.cpp)
  sightline_configure(lighting_bench)
  target_include_directories(lighting_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(lighting_bench PRIVATE sightline::render benchmark::benchmark_main Threads::Threads)
endif()
