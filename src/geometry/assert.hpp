// Assertions, for what must be true unless the library itself is wrong. Bad input gets an Error instead.
//
// They are on unless NDEBUG is defined, so also in a game's own debug build: keep each one cheap. A check
// that goes through a whole structure belongs in a `validate` function, which the tests and fuzzers call.
#pragma once

namespace sightline::detail {

/// Prints the condition and its place to stderr, and aborts.
[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace sightline::detail

#ifdef NDEBUG
// The condition is still compiled, so that it cannot go stale and its variables count as used.
#define SIGHTLINE_ASSERT(condition) static_cast<void>(sizeof(!(condition)))
#else
#define SIGHTLINE_ASSERT(condition) \
  ((condition) ? static_cast<void>(0) : ::sightline::detail::assertion_failed(#condition, __FILE__, __LINE__))
#endif
