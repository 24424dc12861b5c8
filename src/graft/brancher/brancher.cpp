#include "graft/brancher/brancher.hpp"

#include <gecode/int/branch.hh>
#include <ostream>

#include "graft/base/deferred_error.hpp"
#include "graft/base/error.hpp"
#include "graft/brancher/attachment.hpp"
#include "graft/brancher/plan.hpp"
#include "graft/brancher/restarts.hpp"

namespace graft {
namespace {

/// The remaining moves of an earlier ranking. Choices carry them and commit() installs them: state
/// written in choice() would make the tree depend on the copy distance.
struct Plan {
  std::shared_ptr<const std::vector<Move>> moves;
  int next = 0;
};

class MoveChoice : public Gecode::Choice {
 public:
  MoveChoice(const Gecode::Brancher& brancher, const Move& move, Plan plan = {})
      : Choice(brancher, 2), move(move), plan(std::move(plan)) {}
  MoveChoice(const MoveChoice&) = delete;
  MoveChoice& operator=(const MoveChoice&) = delete;
  ~MoveChoice() override {
    if (restarts && (taken & 2U) == 0) restarts->drop_choice();
  }

  void archive(Gecode::Archive& archive) const override {
    Choice::archive(archive);
    archive << move.variable << move.value << static_cast<int>(move.relation);
  }

  Move move;
  Plan plan;
  History::Branch branch;  ///< The first alternative, if a history is kept.
  std::shared_ptr<RestartDetector> restarts;
  mutable std::atomic<unsigned int> taken = 0;  ///< A bit for each alternative committed so far.
};

/// A Strategy with the state that the brancher's clones share.
struct SharedStrategy : Strategy {
  explicit SharedStrategy(const Strategy& strategy) : Strategy(strategy) {
    if (restart_seed) restarts = std::make_shared<RestartDetector>(*restart_seed);
  }
  std::shared_ptr<RestartDetector> restarts;
};

class PhaseBrancher final : public Gecode::Brancher {
 public:
  PhaseBrancher(Gecode::Home home, Subproblem& subproblem, int phase, const Strategy& strategy)
      : Brancher(home),
        subproblem_(subproblem),
        phase_index_(phase),
        untried_(strategy.try_first),
        strategy_(std::make_shared<const SharedStrategy>(strategy)) {
    home.notice(*this, Gecode::AP_DISPOSE);
  }

  PhaseBrancher(Gecode::Space& home, PhaseBrancher& other)
      : Brancher(home, other),
        subproblem_(home, other.subproblem_),
        phase_index_(other.phase_index_),
        assigned_(other.assigned_),
        untried_(other.untried_),
        descended_(other.descended_),
        strategy_(other.strategy_),
        plan_(other.plan_) {}

  Gecode::Actor* copy(Gecode::Space& home) override {
    return new (home) PhaseBrancher(home, *this);
  }

  std::size_t dispose(Gecode::Space& home) override {
    home.ignore(*this, Gecode::AP_DISPOSE);
    std::destroy_at(&strategy_);
    std::destroy_at(&plan_);
    Brancher::dispose(home);
    return sizeof(*this);
  }

  Subproblem& subproblem() const { return *subproblem_; }
  int get_phase_index() const { return phase_index_; }
  void set_strategy(const Strategy& strategy) {
    strategy_ = std::make_shared<const SharedStrategy>(strategy);
    untried_ = strategy.try_first;
    plan_ = {};
  }

  bool status(const Gecode::Space& home) const override {
    if (strategy_->delegate) {
      if (phase().filter && find_first_open() < 0) return false;
      const Gecode::Brancher* delegate = find_delegate(home);
      if (delegate != nullptr && delegate->status(home)) return true;
    }
    if (!strategy_->scorer) return false;
    subproblem_->look_for_cost();
    const bool open = find_first_open() >= 0;
    if (History* history = subproblem_->tracked_history()) {
      history->survive(subproblem_->cost().min());
      const Domains x = subproblem_->domains();
      if (!open && x.count_open() == 0) history->reach_solution(x, subproblem_->cost().min());
    }
    if (open && std::exchange(untried_, false)) rank();
    return open;
  }

  const Gecode::Choice* choice(Gecode::Space& home) override {
    // The delegate's choice names the delegate, which therefore also commits it.
    const Gecode::Brancher* delegate = strategy_->delegate ? find_delegate(home) : nullptr;
    if (delegate != nullptr && (!strategy_->scorer || delegate->status(home)))
      return const_cast<Gecode::Brancher*>(delegate)->choice(home);
    if (strategy_->restarts && !descended_) strategy_->restarts->reach_first_choice();
    MoveChoice* const chosen = choose();
    if (!descended_) chosen->restarts = strategy_->restarts;
    if (subproblem_->tracked_history() != nullptr) {
      const Cost cost = subproblem_->cost();
      chosen->branch = {chosen->move.variable, true, raises(chosen->move, subproblem_->domains()),
                        cost.min(), static_cast<float>(cost.size())};
    }
    return chosen;
  }

  const Gecode::Choice* choice(const Gecode::Space& /*home*/, Gecode::Archive& archive) override {
    Move move;
    int relation = 0;
    archive >> move.variable >> move.value >> relation;
    move.relation = static_cast<Relation>(relation);
    return new MoveChoice(*this, move);
  }

  // Engines replay commits without propagating, so this reads no domains. The second alternative
  // drops the plan: it is also what a restart commits on its master space.
  Gecode::ExecStatus commit(Gecode::Space& home, const Gecode::Choice& choice,
                            unsigned int alternative) override {
    const auto& chosen = static_cast<const MoveChoice&>(choice);
    const bool first = alternative == 0;
    plan_ = first ? chosen.plan : Plan{};
    descended_ = descended_ || first;
    const bool tracked = chosen.branch.variable >= 0;
    const unsigned int bit = 1U << alternative;
    if ((tracked || chosen.restarts) && (chosen.taken.fetch_or(bit) & bit) == 0 && tracked) {
      History::Branch branch = chosen.branch;
      branch.first = first;
      branch.raises = branch.raises == first;
      subproblem_->history().take(branch);
    }
    subproblem_->decide(chosen.move, first);
    return home.failed() ? Gecode::ES_FAILED : Gecode::ES_OK;
  }

  Gecode::NGL* ngl(Gecode::Space& home, const Gecode::Choice& choice,
                   unsigned int alternative) const override {
    if (alternative != 0) return nullptr;
    return literal_of(home, subproblem_->domains(), static_cast<const MoveChoice&>(choice).move);
  }

  void print(const Gecode::Space& /*home*/, const Gecode::Choice& choice, unsigned int alternative,
             std::ostream& out) const override {
    const Move& move = static_cast<const MoveChoice&>(choice).move;
    const Node node = subproblem_->node(phase_index_);
    if (phase().print)
      return phase().print(node, *this, alternative, move.variable, move.value, out);
    constexpr std::array<std::array<const char*, 2>, 3> signs{
        {{"=", "!="}, {"<=", ">"}, {">=", "<"}}};
    out << (phase().name.empty() ? "x" : phase().name) << '['
        << move.variable - phase().first(node.x) << "] "
        << signs.at(static_cast<int>(move.relation)).at(alternative) << ' ' << move.value;
  }

 private:
  const Phase& phase() const { return subproblem_->shared_data().phases[phase_index_]; }

  const Gecode::Brancher* find_delegate(const Gecode::Space& home) const {
    const Gecode::Branchers group(home, *strategy_->delegate);
    return group() ? &group.brancher() : nullptr;
  }

  /// The first variable that may be branched on, or -1.
  int find_first_open() const {
    const Node node = subproblem_->node(phase_index_);
    const Phase& own = phase();
    const int first = own.first(node.x);
    while (assigned_ < own.count && !node.x.open(first + assigned_)) ++assigned_;
    // A filter may pass a variable later, so those that it refuses are looked at again.
    for (int i = first + assigned_; i < first + own.count; ++i) {
      if (may_branch(node, own, i)) return i;
    }
    return -1;
  }

  MoveChoice* choose() const {
    if (MoveChoice* planned = follow(plan_)) return planned;
    const auto [ranking, plan] = rank();
    if (MoveChoice* planned = follow(plan)) return planned;
    const Node node = subproblem_->node(phase_index_);
    if (const int best = best_move(ranking, node); best >= 0) {
      return new MoveChoice(*this, ranking.residual.moves[best]);
    }
    const int variable = find_first_open();
    return new MoveChoice(*this, {variable, node.x.min(variable)});
  }

  /// The scorer's ranking, which is valid until this thread's next call, and a plan if the node is
  /// large enough for one. After an error that a parallel engine will report, both are empty.
  std::pair<const Ranking&, Plan> rank() const {
    thread_local Ranking ranking;
    try {
      ranking.clear();
      (*strategy_->scorer)(subproblem_->node(phase_index_), ranking);
      if (ranking.scores.size() != ranking.residual.moves.size()) {
        throw InputError("the scorer is malformed: it gave {} scores for {} moves",
                         ranking.scores.size(), ranking.residual.moves.size());
      }
      if (strategy_->restarts) strategy_->restarts->add_noise(ranking);
      const int count = moves_per_ranking(ranking);
      if (count == 1) return {ranking, Plan()};
      return {ranking, Plan{std::make_shared<const std::vector<Move>>(
                           select_independent_moves(ranking, count))}};
    } catch (...) {
      ranking = Ranking();  // clear() does not repair everything that a scorer can break.
      DeferredError::defer_or_rethrow();
      return {ranking, Plan()};
    }
  }

  /// The plan's next move that still splits the node, or null.
  MoveChoice* follow(const Plan& plan) const {
    for (int i = plan.next; plan.moves && i < length(*plan.moves); ++i) {
      const Move& move = (*plan.moves)[i];
      if (splits(move, subproblem_->node(phase_index_)))
        return new MoveChoice(*this, move, {plan.moves, i + 1});
    }
    return nullptr;
  }

  SubproblemHandle subproblem_;
  int phase_index_;           ///< Of its phase.
  mutable int assigned_ = 0;  ///< The length of the phase's assigned prefix.
  mutable bool untried_;
  bool descended_ = false;  ///< Whether the path to this space has taken one of its moves.
  std::shared_ptr<const SharedStrategy> strategy_;
  Plan plan_;
};

template <class Visit>
void for_phase_branchers(const Gecode::Space& space, Visit visit) {
  for (Gecode::Branchers each(space, Gecode::BrancherGroup::all); each(); ++each) {
    if (!is_graft_brancher(each.brancher())) continue;
    visit(const_cast<PhaseBrancher&>(static_cast<const PhaseBrancher&>(each.brancher())));
  }
}

template <class Variables>
void branch_alone(Gecode::Home home, const Variables& x, std::shared_ptr<const Scorer> scorer) {
  if (!scorer || !*scorer) throw InputError("the scorer has no function");
  if (home.failed()) return;
  Subproblem& subproblem = *new (home) Subproblem(home);
  anchor(subproblem);
  const int phase = subproblem.add_phase(x);
  post_brancher(home, subproblem, phase,
                {.scorer = std::move(scorer), .restart_seed = 1, .try_first = true});
}

}  // namespace

Gecode::NGL* literal_of(Gecode::Space& home, const Domains& x, const Move& move) {
  namespace literals = Gecode::Int::Branch;
  if (move.variable >= x.integers()) {
    // A move that splits a Boolean leaves it one value, whatever its relation.
    return new (home) literals::EqNGL(home, x.view<Domains::BoolView>(move.variable), move.value);
  }
  const auto view = x.view<Domains::IntView>(move.variable);
  if (move.relation == Relation::at_most) return new (home) literals::LqNGL(home, view, move.value);
  if (move.relation == Relation::at_least)
    return new (home) literals::GqNGL(home, view, move.value);
  return new (home) literals::EqNGL(home, view, move.value);
}

bool is_graft_brancher(const Gecode::Brancher& brancher) {
  return typeid(brancher) == typeid(PhaseBrancher);
}

void post_brancher(Gecode::Home home, Subproblem& subproblem, int phase, const Strategy& strategy) {
  if (!home.failed()) (void)new (home) PhaseBrancher(home, subproblem, phase, strategy);
}

void set_strategies(Subproblem& subproblem, const std::function<Strategy(int)>& get_strategy) {
  std::vector<PhaseBrancher*> branchers(subproblem.shared_data().phases.size());
  for_phase_branchers(subproblem.space(), [&](PhaseBrancher& brancher) {
    if (&brancher.subproblem() != &subproblem) return;
    PhaseBrancher*& first = branchers[brancher.get_phase_index()];
    if (first == nullptr) first = &brancher;
  });
  for (int phase = 0; phase < length(branchers); ++phase) {
    const Strategy strategy = get_strategy(phase);
    if (branchers[phase] != nullptr) {
      branchers[phase]->set_strategy(strategy);
    } else if (strategy.scorer) {
      post_brancher(subproblem.space(), subproblem, phase, strategy);
    }
  }
}

Subproblem* find_subproblem(const Gecode::Space& space, bool (*predicate)(const Subproblem&)) {
  Subproblem* found = nullptr;
  for_phase_branchers(space, [&](const PhaseBrancher& brancher) {
    if (found == nullptr && predicate(brancher.subproblem())) found = &brancher.subproblem();
  });
  return found;
}

void branch(Gecode::Home home, const Gecode::BoolVarArgs& x, std::shared_ptr<const Scorer> scorer) {
  branch_alone(home, x, std::move(scorer));
}

void branch(Gecode::Home home, const Gecode::IntVarArgs& x, std::shared_ptr<const Scorer> scorer) {
  branch_alone(home, x, std::move(scorer));
}

}  // namespace graft
