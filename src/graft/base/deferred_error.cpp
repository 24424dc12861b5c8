#include "graft/base/deferred_error.hpp"

namespace graft {
namespace {

// Gecode pools its threads, so a thread can outlive the object that it is attached to.
thread_local std::weak_ptr<DeferredError> thread_owner;
thread_local const DeferredError* thread_owner_address = nullptr;

}  // namespace

void DeferredError::defer_or_rethrow() {
  const std::shared_ptr<DeferredError> error = thread_owner.lock();
  if (!error) throw;
  const std::scoped_lock lock(error->mutex_);
  if (!error->first_exception_) error->first_exception_ = std::current_exception();
  error->occurred_ = true;
}

void DeferredError::attach_current_thread() {
  // Callers repeat this for each node, and the test is cheaper than the assignment.
  if (thread_owner_address == this && !thread_owner.expired()) return;
  thread_owner = weak_from_this();
  thread_owner_address = this;
}

void DeferredError::rethrow() {
  const std::scoped_lock lock(mutex_);
  if (first_exception_) std::rethrow_exception(first_exception_);
}

}  // namespace graft
