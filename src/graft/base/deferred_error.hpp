#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <mutex>

namespace graft {

/// Transfers an exception from a thread that must not unwind, such as a worker of Gecode's parallel
/// engines, to the thread that waits for it.
class DeferredError : public std::enable_shared_from_this<DeferredError> {
 public:
  /// Call in a catch block: stores the exception in the object that this thread is attached to, or
  /// rethrows it if there is none.
  static void defer_or_rethrow();

  /// Receives this thread's exceptions while the object exists. A shared_ptr must own it.
  void attach_current_thread();
  bool has_exception() const { return occurred_; }
  /// Throws the first exception that was deferred, if any.
  void rethrow();

 private:
  std::mutex mutex_;
  std::exception_ptr first_exception_;
  std::atomic<bool> occurred_ = false;
};

}  // namespace graft
