add_library(light_reference STATIC height_reference.cpp height_stage.cpp reference.cpp stage.cpp)
sightline_configure(light_reference)
target_include_directories(light_reference PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(light_reference PUBLIC sightline::lighting)
# The reference traces some hundred million rays, which is too slow under a sanitizer or with no optimiser.
target_compile_options(light_reference PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O2 -fno-sanitize=address,undefined>)

find_package(Threads REQUIRED)
sightline_add_test(lighting explored_file_test.cpp explored_map_test.cpp light_map_test.cpp shadow_test.cpp sight_test.cpp
                   upkeep_test.cpp upright_test.cpp)
target_link_libraries(lighting_test PRIVATE light_reference Threads::Threads)

target_sources(light_reference PRIVATE glow/glow_reference.cpp glow/glow_stages.cpp)
sightline_add_test(glow glow/glow_scale_test.cpp glow/glow_test.cpp glow/glow_upkeep_test.cpp)
target_link_libraries(glow_test PRIVATE light_reference Threads::Threads)

target_sources(light_reference PRIVATE faces/face_reference.cpp)
sightline_add_test(face faces/face_upkeep_test.cpp faces/wall_face_test.cpp)
target_link_libraries(face_test PRIVATE light_reference)

sightline_add_test(height height_extremes_test.cpp height_test.cpp)
target_link_libraries(height_test PRIVATE light_reference Threads::Threads)

sightline_add_test(storey air_test.cpp sealed_test.cpp storey_test.cpp surface_test.cpp)
target_link_libraries(storey_test PRIVATE light_reference)

sightline_add_test(field light_field_test.cpp ../support/allocations.cpp)
target_link_libraries(field_test PRIVATE light_reference Threads::Threads)
