// The library's last words. Nothing else in it prints.
#include <cstdio>
#include <cstdlib>

#include "geometry/assert.hpp"
#include "sightline/result.hpp"

namespace sightline::detail {

void assertion_failed(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "sightline: %s:%d: assertion failed: %s\n", file, line, condition);
  std::abort();
}

void wrong_result(const Error* held) {
  if (held == nullptr) {
    std::fputs("sightline: error() was called on a Result that holds none\n", stderr);
  } else {
    std::fprintf(stderr, "sightline: value() was called on a failed Result: %s\n", held->message.c_str());
  }
  std::abort();
}

}  // namespace sightline::detail
