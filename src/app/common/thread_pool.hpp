// The threads that the program lends to the lighting, and paints with.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "sightline/frame.hpp"

namespace sightline::app {

class ThreadPool {
 public:
  /// `threads` counts the caller of `run`, who works too.
  explicit ThreadPool(unsigned threads = std::thread::hardware_concurrency());
  ~ThreadPool();

  int size() const { return static_cast<int>(workers_.size()) + 1; }

  /// Calls `job` once for each index below `count`, and returns when all are done. One call at a time.
  void run(std::size_t count, const std::function<void(std::size_t)>& job);
  /// The same, for the lighting. The pool must outlive it.
  ParallelFor hook() {
    return [this](std::size_t count, const std::function<void(std::size_t)>& job) { run(count, job); };
  }

 private:
  void serve();
  void take_jobs();

  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;
  const std::function<void(std::size_t)>* job_ =
      nullptr;  // Null between runs, so that a late worker stays out.
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  int busy_ = 0;
  std::uint64_t runs_ = 0;
  bool closing_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace sightline::app
