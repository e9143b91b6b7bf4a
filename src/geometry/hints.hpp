// Hints about inlining, as each compiler spells them. SIGHTLINE_NO_EXTENSIONS switches off all that MSVC
// has no counterpart of, here and in simd.hpp, so that GCC and Clang can build and test what it gets.
#pragma once

#if (defined(__GNUC__) || defined(__clang__)) && !defined(SIGHTLINE_NO_EXTENSIONS)
#define SIGHTLINE_GNU
#define SIGHTLINE_INLINE [[gnu::always_inline]] inline
#define SIGHTLINE_NO_INLINE [[gnu::noinline]]
/// Inlines all that a function calls.
#define SIGHTLINE_FLATTEN [[gnu::flatten]]
#elif defined(_MSC_VER)
#define SIGHTLINE_INLINE __forceinline
#define SIGHTLINE_NO_INLINE __declspec(noinline)
#define SIGHTLINE_FLATTEN [[msvc::flatten]]
#else
// As MSVC before 17.7, which can be made to inline a function but cannot flatten one.
#define SIGHTLINE_INLINE [[gnu::always_inline]] inline
#define SIGHTLINE_NO_INLINE
#define SIGHTLINE_FLATTEN
#endif
