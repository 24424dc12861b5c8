#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <vector>

namespace graft {

/// Runs task(0) to task(thread_count - 1) concurrently and joins them. If one throws, `failed` is
/// set so that the others can stop, and the exception is rethrown.
template <class Task>
void run_in_parallel(int thread_count, Task task, std::atomic<bool>& failed) {
  const auto run_task = [&](int thread) {
    try {
      task(thread);
    } catch (...) {
      failed = true;
      throw;
    }
  };
  std::vector<std::future<void>> futures;
  for (int thread = 1; thread < thread_count; ++thread) {
    futures.push_back(std::async(std::launch::async, run_task, thread));
  }
  run_task(0);
  for (std::future<void>& future : futures) future.get();
}

/// Calls job(0), job(1), ... on a pool of threads for as long as should_start(index) holds, and
/// returns the number of jobs. After an exception no further job starts.
template <class Predicate, class Job>
int run_jobs(int thread_count, Predicate should_start, Job job) {
  std::mutex mutex;
  int job_count = 0;
  std::atomic<bool> failed = false;
  const auto run_worker = [&](int /*thread*/) {
    for (std::unique_lock lock(mutex); !failed && should_start(job_count); lock.lock()) {
      const int index = job_count++;
      lock.unlock();
      job(index);
    }
  };
  run_in_parallel(thread_count, run_worker, failed);
  return job_count;
}

}  // namespace graft
