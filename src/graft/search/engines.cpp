#include "graft/search/engines.hpp"

#include <gecode/search/seq/bab.hh>
#include <gecode/search/seq/dfs.hh>

#include <iostream>
#include <mutex>

#include "graft/base/deferred_error.hpp"

#ifndef GECODE_HAS_THREADS
#error "graft requires a Gecode that was built with thread support"
#endif

// Before raising the version, read its search/par/engine.hpp and run tests/search/engines_test.cpp.
#if GECODE_VERSION_NUMBER <= 600603
#define GRAFT_PATCHES_GECODE
#include <gecode/search/par/bab.hh>
#include <gecode/search/par/dfs.hh>
#endif

namespace graft {
/// A type of our own, for which Gecode's templates may be specialised.
struct Untraced : Gecode::Search::NoTraceRecorder {};
}  // namespace graft

#ifdef GRAFT_PATCHES_GECODE

/// The thief counts as busy before it takes the subtree. Gecode counts it afterwards, by when the
/// last busy thread may have finished and ended the search.
template <>
Gecode::Space* Gecode::Search::Par::Engine<graft::Untraced>::Worker::steal(unsigned long& d,
                                                                           graft::Untraced& myt,
                                                                           graft::Untraced& ot) {
  {
    // Like Gecode's own engine, this looks for spare work under the victim's lock from 6.4 on.
#if GECODE_VERSION_NUMBER >= 600400
    const Support::Lock lock(m);
#endif
    if (!path.steal()) return nullptr;
  }
  {
    // A thread that announces a solution locks the engine and then each worker, so a thief must not
    // hold its victim's lock here.
    const Support::Lock lock(engine().m_search);
    if (engine().n_busy == 0) return nullptr;
    engine().n_busy = engine().n_busy + 1;
  }
  m.acquire();
  Space* stolen = path.steal(*this, d, myt, ot);
  m.release();
  if (stolen == nullptr) engine().idle();
  return stolen;
}

#endif

namespace graft {
namespace {

using Gecode::Search::Options;

/// Every worker asks the stop object before each node. That tells us which threads are the
/// engine's, and lets an error on one of them stop the others.
class StopOnError : public Gecode::Search::Stop {
 public:
  explicit StopOnError(Gecode::Search::Stop* callers) : callers_(callers) {}

  bool stop(const Gecode::Search::Statistics& statistics, const Options& options) override {
    error->attach_current_thread();
    return error->has_exception() || (callers_ != nullptr && callers_->stop(statistics, options));
  }

  const std::shared_ptr<DeferredError> error = std::make_shared<DeferredError>();

 private:
  Gecode::Search::Stop* callers_;
};

/// A base class, so that the stop object is there before the engine's threads and after them.
struct WatchedOptions {
  explicit WatchedOptions(const Options& callers) : watch(callers.stop), watched(callers) {
    watched.stop = &watch;
  }

  StopOnError watch;
  Options watched;
};

/// A parallel engine whose next() throws what a brancher has deferred on one of its threads.
template <class Parallel>
class Rethrowing : private WatchedOptions, public Parallel {
 public:
  Rethrowing(Gecode::Space* space, const Options& options)
      : WatchedOptions(options), Parallel(space, watched) {}

  Gecode::Space* next() override {
    std::unique_ptr<Gecode::Space> solution(Parallel::next());
    watch.error->rethrow();
    return solution.release();
  }
};

template <template <class> class Sequential>
std::unique_ptr<Gecode::Search::Engine> sequential_engine(Gecode::Space* space, Options options) {
  using Gecode::Search::WorkerToEngine;
  options.threads = 1;
  if (options.tracer == nullptr) {
    return std::make_unique<WorkerToEngine<Sequential<Untraced>>>(space, options);
  }
  return std::make_unique<WorkerToEngine<Sequential<Gecode::Search::TraceRecorder>>>(space,
                                                                                     options);
}

/// Whether `options` select a parallel engine. If they ask for one that is unavailable, this prints
/// a warning, once for the process.
bool select_parallel(const Options& options) {
  const auto thread_count = static_cast<int>(options.expand().threads);
  if (thread_count <= 1) return false;
  if (engines_use_threads() && options.tracer == nullptr) return true;
  static std::once_flag warned;
  std::call_once(warned, [&] {
    std::cerr << "warning: searching on 1 thread instead of " << thread_count
              << (engines_use_threads()
                      ? ", because graft's parallel engines do not support a tracer\n"
                      : ", because graft's fix for Gecode's parallel engines has not been checked "
                        "with Gecode " GECODE_VERSION "\n");
  });
  return false;
}

}  // namespace

bool engines_use_threads() {
#ifdef GRAFT_PATCHES_GECODE
  return true;
#else
  return false;
#endif
}

std::unique_ptr<Gecode::Search::Engine> dfs_engine(Gecode::Space* space, const Options& options) {
  if (select_parallel(options)) {
#ifdef GRAFT_PATCHES_GECODE
    using Parallel = Rethrowing<Gecode::Search::Par::DFS<Untraced>>;
    return std::make_unique<Parallel>(space, options.expand());
#endif
  }
  return sequential_engine<Gecode::Search::Seq::DFS>(space, options);
}

std::unique_ptr<Gecode::Search::Engine> bab_engine(Gecode::Space* space, const Options& options) {
  if (select_parallel(options)) {
#ifdef GRAFT_PATCHES_GECODE
    using Parallel = Rethrowing<Gecode::Search::Par::BAB<Untraced>>;
    return std::make_unique<Parallel>(space, options.expand());
#endif
  }
  return sequential_engine<Gecode::Search::Seq::BAB>(space, options);
}

}  // namespace graft
