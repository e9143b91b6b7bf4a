#include "app/common/thread_pool.hpp"

namespace sightline::app {

ThreadPool::ThreadPool(unsigned threads) {
  for (unsigned i = 1; i < threads; ++i) workers_.emplace_back([this] { serve(); });
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  started_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::unique_lock lock(mutex_);
  job_ = &job;
  count_ = count;
  next_ = 0;
  ++runs_;
  lock.unlock();
  started_.notify_all();
  take_jobs();
  lock.lock();
  finished_.wait(lock, [this] { return busy_ == 0; });
  job_ = nullptr;
}

void ThreadPool::serve() {
  std::uint64_t served = 0;
  std::unique_lock lock(mutex_);
  while (true) {
    started_.wait(lock, [&] { return closing_ || (job_ != nullptr && runs_ != served); });
    if (closing_) return;
    served = runs_;
    ++busy_;
    lock.unlock();
    take_jobs();
    lock.lock();
    if (--busy_ == 0) finished_.notify_one();
  }
}

void ThreadPool::take_jobs() {
  for (std::size_t index = next_++; index < count_; index = next_++) (*job_)(index);
}

}  // namespace sightline::app
