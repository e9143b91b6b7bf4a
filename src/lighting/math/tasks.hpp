// Sharing work out over the game's threads.
#pragma once

#include "lighting/math/vectors.hpp"
#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

/// Each task has scratch memory of its own, so there are never many.
inline std::size_t task_count(const ParallelFor& parallel_for, std::size_t items) {
  return std::min<std::size_t>(items, parallel_for ? 16 : 1);
}

/// The part of `for_each_item` that is the same for all work, so that it is compiled once.
void run_items(const ParallelFor& parallel_for, std::size_t items, const void* work,
               void (*call)(const void* work, std::size_t item, std::size_t task));

/// Calls `work(item, task)` for each item. A task takes every n-th item, which spreads the busy parts evenly.
template <class Work>
void for_each_item(const ParallelFor& parallel_for, std::size_t items, const Work& work) {
  run_items(parallel_for, items, &work, [](const void* given, std::size_t item, std::size_t task) {
    (*static_cast<const Work*>(given))(item, task);
  });
}

/// Never shrinks, so that what the elements have allocated is there to use again.
template <class Vector>
void grow(Vector& vector, std::size_t size) {
  if (vector.size() < size) vector.resize(size);
}

}  // namespace sightline::detail::lighting
