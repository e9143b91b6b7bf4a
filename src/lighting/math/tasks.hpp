// Sharing work out over the game's threads.
#pragma once

#include "lighting/math/vectors.hpp"
#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

/// Each task has scratch memory of its own, so there are never many.
inline std::size_t task_count(const ParallelFor& parallel_for, std::size_t items) {
  return std::min<std::size_t>(items, parallel_for ? 16 : 1);
}

/// Calls `work(item, task)` for each item. A task takes every n-th item, which spreads the busy parts evenly.
template <class Work>
void for_each_item(const ParallelFor& parallel_for, std::size_t items, const Work& work) {
  const std::size_t tasks = task_count(parallel_for, items);
  const auto run = [&](std::size_t task) {
    for (std::size_t item = task; item < items; item += tasks) work(item, task);
  };
  if (tasks == 1) run(0);
  if (tasks > 1) parallel_for(tasks, std::cref(run));  // A std::function never allocates for a reference.
}

/// Never shrinks, so that what the elements have allocated is there to use again.
template <class Vector>
void grow(Vector& vector, std::size_t size) {
  if (vector.size() < size) vector.resize(size);
}

}  // namespace sightline::detail::lighting
