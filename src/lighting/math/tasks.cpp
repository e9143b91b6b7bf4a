#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

void run_items(const ParallelFor& parallel_for, std::size_t items, const void* work,
               void (*call)(const void* work, std::size_t item, std::size_t task)) {
  const std::size_t tasks = task_count(parallel_for, items);
  const auto run = [&](std::size_t task) {
    for (std::size_t item = task; item < items; item += tasks) call(work, item, task);
  };
  if (tasks == 1) run(0);
  if (tasks > 1) parallel_for(tasks, std::cref(run));  // A std::function never allocates for a reference.
}

}  // namespace sightline::detail::lighting
