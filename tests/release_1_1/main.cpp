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
  use_heights();
  use_new_lighting();
  use_new_render();
  use_new_scene();
  return failures == 0 ? 0 : 1;
}
