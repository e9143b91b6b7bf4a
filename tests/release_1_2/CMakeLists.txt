# What release 1.2 added: this program uses its new C++ names, and tests/scene/every_field_3.json every field.
# tests/c/release_1_2.txt pins the C interface, and tests/web/release_1_2.test.ts the TypeScript one.
# Users' code and files look like these, so never edit them to suit a change. Pin additions in new files.
add_executable(release_1_2_test main.cpp visibility.cpp lighting.cpp render.cpp scene.cpp)
target_compile_options(release_1_2_test PRIVATE ${sightline_warnings})
target_compile_definitions(release_1_2_test PRIVATE SCENE_TEST_FOLDER="${PROJECT_SOURCE_DIR}/tests/scene")
target_link_libraries(release_1_2_test PRIVATE sightline::paths sightline::render sightline::scene SDL2::SDL2)
add_test(NAME Release.AdditionsOf1_2 COMMAND release_1_2_test)
