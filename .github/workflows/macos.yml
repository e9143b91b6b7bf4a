# The libraries that need only glm, and the scene files, for the oldest macOS that they are meant for.
name: macOS
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: macos-14
    steps:
      - uses: actions/checkout@v4
      - run: brew install glm googletest nlohmann-json pkgconf pugixml zstd
      - run: cmake --preset default -DSIGHTLINE_RENDER=OFF -DCMAKE_OSX_DEPLOYMENT_TARGET=11.0
      - run: cmake --build --preset default --parallel 3
      - run: ctest --preset default --parallel 3
