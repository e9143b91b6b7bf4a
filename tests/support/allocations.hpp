// Counts allocations, in a program that links allocations.cpp.
#pragma once

#include <cstddef>

namespace sightline::testing {

/// Calls of operator new so far, on all threads.
std::size_t allocation_count();

}  // namespace sightline::testing
