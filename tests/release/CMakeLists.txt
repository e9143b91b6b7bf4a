# What release 1.0 made public: this program uses every name, and tests/scene/every_field.json every field.
# Users' code and files look like these, so never edit them to suit a change. Pin additions in new files.
add_executable(release_test main.cpp geometry.cpp visibility.cpp lighting.cpp render.cpp scene.cpp)
target_compile_options(release_test PRIVATE ${sightline_warnings})
target_link_libraries(release_test PRIVATE sightline::render sightline::scene SDL2::SDL2)
add_test(NAME Release.WholeInterface COMMAND release_test ${PROJECT_SOURCE_DIR}/tests/scene/every_field.json)
