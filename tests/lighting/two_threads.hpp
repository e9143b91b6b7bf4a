// A parallel-for hook such as a game would supply: the caller and one worker.
#pragma once

#include <atomic>
#include <thread>

#include "sightline/frame.hpp"

namespace sightline::testing {

/// The worker spins between calls, as a job system's do within a frame.
class TwoThreads {
 public:
  TwoThreads() = default;
  TwoThreads(const TwoThreads&) = delete;
  TwoThreads& operator=(const TwoThreads&) = delete;
  ~TwoThreads() {
    state_ = State::quitting;
    worker_.join();
  }

  ParallelFor hook() {
    return [this](std::size_t count, const std::function<void(std::size_t)>& task) {
      task_ = &task;
      count_ = count;
      next_ = 0;
      state_ = State::offered;
      take_tasks();
      State untaken = State::offered;
      state_.compare_exchange_strong(untaken, State::idle);
      while (state_ != State::idle) std::this_thread::yield();
    };
  }

 private:
  enum class State { idle, offered, working, quitting };

  void take_tasks() {
    for (std::size_t i = next_++; i < count_; i = next_++) (*task_)(i);
  }

  void work() {
    while (state_ != State::quitting) {
      State offered = State::offered;
      if (state_.compare_exchange_strong(offered, State::working)) {
        take_tasks();
        state_ = State::idle;
      }
      std::this_thread::yield();
    }
  }

  const std::function<void(std::size_t)>* task_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<State> state_ = State::idle;
  std::thread worker_{[this] { work(); }};
};

}  // namespace sightline::testing
