#include "graft/search/engines.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <future>
#include <gecode/int.hh>
#include <iostream>
#include <sstream>

#include "support/support.hpp"

namespace graft::test {
namespace {

/// Holds up the two threads of an engine so that the victim of a theft finishes all its own work
/// right after the thief has let go of the victim's lock.
class Theft {
 public:
  /// A commit is the last thing that the engine does under the victim's lock: first on the victim's
  /// way down and then, since the victim stands still, for the thief.
  void on_commit(int depth) {
    constexpr int deep_enough_to_rob = 5;
    if (stage_ == Stage::victim_waits) {
      stage_ = Stage::thief_waits;
      pauses_this_thread = this;
    } else if (stage_ == Stage::descent && depth == deep_enough_to_rob && engines_use_threads()) {
      stage_ = Stage::victim_waits;
      is_victim = true;
      pauses_this_thread = this;
    }
  }

  /// The thief goes on once the search has ended without it. A sound engine cannot end, so there
  /// the wait runs out.
  void pause() {
    if (std::exchange(is_victim, false)) {
      stolen_.get_future().wait();
    } else {
      stolen_.set_value();
      ended.get_future().wait_for(std::chrono::seconds(1));
    }
  }

  bool happened() const { return stage_ == Stage::thief_waits; }

  std::promise<void> ended;
  static inline thread_local Theft* pauses_this_thread = nullptr;

 private:
  enum class Stage : std::uint8_t { descent, victim_waits, thief_waits };

  static inline thread_local bool is_victim = false;
  std::atomic<Stage> stage_ = Stage::descent;
  std::promise<void> stolen_;
};

/// Every assignment is a solution, also under branch and bound.
struct Bits : Gecode::Space {
  explicit Bits(Theft& theft) {
    const auto zero = [](const Space& /*home*/, const Gecode::BoolVar& /*bit*/, int /*depth*/) {
      return 0;
    };
    const auto commit = [&theft](Space& home, unsigned int alternative, const Gecode::BoolVar& bit,
                                 int depth, int /*value*/) {
      Gecode::rel(home, bit, Gecode::IRT_EQ, static_cast<int>(alternative));
      theft.on_commit(depth);
    };
    Gecode::branch(*this, Gecode::BoolVarArgs(*this, 6, 0, 1), Gecode::BOOL_VAR_NONE(),
                   Gecode::BOOL_VAL(zero, commit));
  }
  Bits(Bits& other) = default;
  Space* copy() override { return new Bits(*this); }
  void constrain(const Space& /*best*/) override {}
};

}  // namespace

TEST_CASE("parallel search does not end while a thread holds a subtree that it has just stolen") {
  for (const auto make_engine : {dfs_engine, bab_engine}) {
    Theft theft;
    Bits root(theft);
    Gecode::Search::Options options;
    options.threads = 2;
    options.c_d = 1;
    const auto engine = make_engine(&root, options);
    int solutions = 0;
    while (std::unique_ptr<Gecode::Space>(engine->next())) ++solutions;
    theft.ended.set_value();
    CHECK(theft.happened() == engines_use_threads());
    CHECK(solutions == 64);
  }
}

TEST_CASE("a traced search warns once that it uses one thread") {
  struct Pair : Gecode::Space {
    Pair() {
      Gecode::branch(*this, Gecode::BoolVarArgs(*this, 2, 0, 1), Gecode::BOOL_VAR_NONE(),
                     Gecode::BOOL_VAL_MIN());
    }
    Pair(Pair& other) = default;
    Space* copy() override { return new Pair(*this); }
  };
  std::ostringstream trace;
  Gecode::Search::Options options;
  options.threads = 3;
  std::ostringstream warnings;
  std::streambuf* const original_buffer = std::cerr.rdbuf(warnings.rdbuf());
  int solution_count = 0;
  for (int run = 0; run < 2; ++run) {
    Gecode::StdSearchTracer tracer(trace);  // A tracer serves one engine.
    options.tracer = &tracer;
    Pair root;
    const auto engine = dfs_engine(&root, options);
    while (std::unique_ptr<Gecode::Space>(engine->next())) ++solution_count;
  }
  std::cerr.rdbuf(original_buffer);
  CHECK(solution_count == 8);
  CHECK(trace.str().contains("SOLVED"));
  CHECK(warnings.str().starts_with("warning: searching on 1 thread instead of 3, because"));
  CHECK(std::ranges::count(warnings.str(), '\n') == 1);
}

}  // namespace graft::test

// Gecode calls no code of the model between a theft and counting the thief as busy. The only thing
// that happens there is an unlock, so this program's definition stands in front of the C library's.
extern "C" int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept {
  using graft::test::Theft;
  static const auto unlock =
      reinterpret_cast<int (*)(pthread_mutex_t*)>(dlsym(RTLD_NEXT, "pthread_mutex_unlock"));
  const int result = unlock(mutex);
  if (Theft* theft = std::exchange(Theft::pauses_this_thread, nullptr)) theft->pause();
  return result;
}
