// Stands in for the compiler's own header. SIMDe's vector types are then plain unions, as MSVC's are, so code
// that leans on the operators, casts or subscripts of GCC and Clang does not compile.
#pragma once

#define SIMDE_NO_NATIVE
#define SIMDE_NO_VECTOR
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/simde-common.h>
// A few of its functions would use GCC's built-in ones on vectors even so.
#undef HEDLEY_HAS_BUILTIN
#define HEDLEY_HAS_BUILTIN(name) 0
#include <simde/x86/avx2.h>
#include <simde/x86/fma.h>
