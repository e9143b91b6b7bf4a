#include <cstdio>

#include "release.hpp"

namespace {
int checks = 0;
int failures = 0;
}  // namespace

void check(bool holds, const char* text, const char* file, int line) {
  ++checks;
  if (holds) return;
  ++failures;
  std::printf("%s:%d: not true: %s\n", file, line, text);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    std::puts("Usage: release_test every_field.json");
    return 2;
  }
  use_geometry();
  use_visibility();
  use_lighting();
  use_render();
  use_scene(argv[1]);
  std::printf("%d of %d checks hold\n", checks - failures, checks);
  return failures == 0 ? 0 : 1;
}
