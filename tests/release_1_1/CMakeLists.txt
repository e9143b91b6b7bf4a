# What release 1.1 added: this program uses every new C++ name, and tests/scene/every_field_2.json every field.
# tests/c/first_release.txt pins the C interface, and tests/web/release_1_1.test.ts the TypeScript one.
# Users' code and files look like these, so never edit them to suit a change. Pin additions in new files.
add_executable(release_1_1_test main.cpp visibility.cpp lighting.cpp render.cpp scene.cpp)
target_compile_options(release_1_1_test PRIVATE ${sightline_warnings})
target_link_libraries(release_1_1_test PRIVATE sightline::gl sightline::render sightline::scene SDL2::SDL2)
add_test(NAME Release.AdditionsOf1_1 COMMAND release_1_1_test)
