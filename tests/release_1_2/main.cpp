#include <cstdio>

#include "release.hpp"

namespace {
int failures = 0;
}  // namespace

void check(bool holds, const char* text, const char* file, int line) {
  if (holds) return;
  ++failures;
  std::printf("%s:%d: not true: %s\n", file, line, text);
}

int main() {
  use_sight_and_paths();
  use_the_field();
  use_the_field_in_sdl();
  use_version_3();
  return failures == 0 ? 0 : 1;
}
