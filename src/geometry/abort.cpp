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
    // This has no format, which would add the whole of printf to a WebAssembly download.
    for (const char* part :
         {"sightline: value() was called on a failed Result: ", held->message.c_str(), "\n"})
      std::fputs(part, stderr);
  }
  std::abort();
}

}  // namespace sightline::detail
