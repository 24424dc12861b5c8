#include "graft/search/tree/gecode_branchers.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <numeric>

#include "graft/model/model.hpp"

namespace graft {
namespace {

/// A uniformly random merit. Gecode 6.2's own random selection leaks its generator.
auto make_random_merit(unsigned int seed) {
  return [state = std::make_shared<std::atomic<std::uint64_t>>(seed)](
             const Gecode::Space& /*home*/, const auto& /*variable*/, int /*position*/) {
    // Knuth's MMIX generator. Concurrent threads may draw the same phase_index, which is harmless.
    const std::uint64_t next = (*state * 6364136223846793005U) + 1442695040888963407U;
    state->store(next, std::memory_order_relaxed);
    return static_cast<double>(next);
  };
}

/// Gecode's two families of selections under common names.
struct BoolSelections {
  using Var = Gecode::BoolVar;
  using Args = Gecode::BoolVarArgs;
  using View = Domains::BoolView;
  static Gecode::BoolVarBranch named(std::string_view name, unsigned int seed, double decay) {
    if (name == "random") return Gecode::BOOL_VAR_MERIT_MAX(make_random_merit(seed));
    // Open Booleans all have two values, so their size decides nothing.
    if (name == "degree" || name == "size-degree") return Gecode::BOOL_VAR_DEGREE_MAX();
    if (name == "afc") return Gecode::BOOL_VAR_AFC_MAX(decay);
    if (name == "action") return Gecode::BOOL_VAR_ACTION_MAX(decay);
    if (name == "chb") return Gecode::BOOL_VAR_CHB_MAX();
    return Gecode::BOOL_VAR_NONE();
  }
  static constexpr auto highest = Gecode::BOOL_VAR_MERIT_MAX;
  static constexpr auto values = Gecode::BOOL_VAL;
};

struct IntSelections {
  using Var = Gecode::IntVar;
  using Args = Gecode::IntVarArgs;
  using View = Domains::IntView;
  static Gecode::IntVarBranch named(std::string_view name, unsigned int seed, double decay) {
    if (name == "random") return Gecode::INT_VAR_MERIT_MAX(make_random_merit(seed));
    if (name == "size") return Gecode::INT_VAR_SIZE_MIN();
    if (name == "degree") return Gecode::INT_VAR_DEGREE_MAX();
    if (name == "size-degree") return Gecode::INT_VAR_DEGREE_SIZE_MAX();
    if (name == "afc") return Gecode::INT_VAR_AFC_SIZE_MAX(decay);
    if (name == "action") return Gecode::INT_VAR_ACTION_SIZE_MAX(decay);
    if (name == "chb") return Gecode::INT_VAR_CHB_SIZE_MAX();
    return Gecode::INT_VAR_NONE();
  }
  static constexpr auto highest = Gecode::INT_VAR_MERIT_MAX;
  static constexpr auto values = Gecode::INT_VAL;
};

/// Gecode's group ids are limited, so each phase has the same group in every space.
Gecode::BrancherGroup get_phase_group(int phase) {
  static std::mutex mutex;
  static std::deque<Gecode::BrancherGroup> groups;
  const std::scoped_lock lock(mutex);
  if (phase >= length(groups)) groups.resize(phase + 1);
  return groups[phase];
}

template <class Selections>
void post(Gecode::Home home, Subproblem& subproblem, int phase_index, std::string_view name,
          unsigned int seed, bool largest_first) {
  using Var = typename Selections::Var;
  const Phase& phase = subproblem.shared_data().phases[phase_index];
  const Domains x = subproblem.domains();
  // Gecode breaks ties by position, so the order of the array carries the model's priorities.
  auto order = std::make_shared<std::vector<int>>(phase.count);
  std::iota(order->begin(), order->end(), phase.first(x));
  const Model* model = subproblem.model();
  if (model != nullptr && name != "input-order") {
    std::ranges::stable_sort(*order, std::greater(), [&](int i) { return model->priority(i); });
  }
  typename Selections::Args sorted;
  for (const int i : *order) sorted << Var(x.view<typename Selections::View>(i));

  // These functions get only the space of a clone, and must find the subproblem in it again.
  const auto find = subproblem.shared_data().find_in;
  const auto value = [order, find, asks = model != nullptr, largest_first](
                         const Gecode::Space& space, const Var& variable, int i) -> int {
    if (asks) return find(space).model()->preferred_value((*order)[i]);
    return largest_first ? variable.max() : variable.min();
  };
  constexpr double decay = 0.99;
  auto selection = Selections::named(name, seed, decay);
  if (name.ends_with("degree") && model != nullptr && !model->open_degrees().empty()) {
    const auto degree = [order, per_size = name != "degree"](const Gecode::Space& space,
                                                             const Var& variable, int i) {
      const double count = static_cast<const Model&>(space).open_degrees()[(*order)[i]];
      return per_size ? count / variable.size() : count;
    };
    selection = Selections::highest(degree, nullptr);
  }
  if (!phase.filter)
    return Gecode::branch(home, sorted, selection, Selections::values(value, nullptr));

  // Gecode 6.2 leaks filters, and a search posts many of these branchers. So accepted variables are
  // only ranked first, and the phase's brancher ends when none is left.
  const auto passes = [order, find, phase_index, &phase](const Gecode::Space& space,
                                                         const Var& /*x*/, int i) {
    return phase.filter(find(space).node(phase_index), (*order)[i]) ? 1.0 : 0.0;
  };
  Gecode::branch(home, sorted, Gecode::tiebreak(Selections::highest(passes, nullptr), selection),
                 Selections::values(value, nullptr));
}

}  // namespace

Gecode::BrancherGroup post_selection(Subproblem& subproblem, int phase, std::string_view name,
                                     unsigned int seed, bool largest_first) {
  Gecode::BrancherGroup group = get_phase_group(phase);
  Gecode::Space& space = subproblem.space();
  group.kill(space);
  if (subproblem.shared_data().phases[phase].boolean) {
    post<BoolSelections>(space(group), subproblem, phase, name, seed, largest_first);
  } else {
    post<IntSelections>(space(group), subproblem, phase, name, seed, largest_first);
  }
  return group;
}

}  // namespace graft
