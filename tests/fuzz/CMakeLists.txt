function(sightline_add_fuzzer name library)
  add_executable(fuzz_${name} ${ARGN})
  sightline_configure(fuzz_${name})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

sightline_add_fuzzer(world sightline::visibility
                     world.cpp ../support/brute_force.cpp ../support/brute_rays.cpp ../support/judge.cpp
                     ../support/judge_rays.cpp ../support/trial.cpp)

sightline_add_fuzzer(paths sightline::paths paths.cpp ../paths/brute_paths.cpp ../paths/path_trial.cpp)

sightline_add_fuzzer(explored_map sightline::lighting explored_map.cpp)

if(SIGHTLINE_C)
  sightline_add_fuzzer(c sightline::c c.cpp ../c/monkey.cpp)
endif()

# One for each reader, named after the extension that it gives its input. Each has a seed in seeds/.
if(SIGHTLINE_SCENE)
  foreach(extension json tmx tmj ldtk uvtt map tiled_world foundry gif)
    sightline_add_fuzzer(${extension} sightline::scene reader.cpp)
    target_compile_definitions(fuzz_${extension} PRIVATE FUZZED_FILE="/level.${extension}")
    # They share one source, which clang-tidy need read only once.
    set_target_properties(fuzz_${extension} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endforeach()
  set_target_properties(fuzz_json PROPERTIES EXPORT_COMPILE_COMMANDS "${CMAKE_EXPORT_COMPILE_COMMANDS}")
endif()
