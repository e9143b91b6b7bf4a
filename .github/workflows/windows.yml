# The libraries that need only glm, with MSVC and with clang-cl.
name: Windows
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: windows-2022
    strategy:
      matrix:
        toolset: [v143, ClangCL]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: vcpkg install glm gtest --triplet x64-windows
      - run: >
          cmake --preset core -T ${{ matrix.toolset }} -DSIGHTLINE_TESTS=ON
          -DCMAKE_TOOLCHAIN_FILE="$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build-core --config Release --parallel 4
      - run: ctest --test-dir build-core -C Release --parallel 4 --output-on-failure
