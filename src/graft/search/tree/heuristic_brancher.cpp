// The Gecode brancher of a BranchingHeuristic.

#include "graft/brancher/brancher.hpp"
#include "graft/brancher/own_search.hpp"
#include "graft/search/branching.hpp"
#include "graft/search/tree/branching_heuristic.hpp"

namespace graft {
namespace {

struct HeuristicChoice : Gecode::Choice {
  HeuristicChoice(const Gecode::Brancher& brancher, Alternatives all)
      : Choice(brancher, all.size()), branches(std::move(all)) {}

  Alternatives branches;
  mutable unsigned int committed = 0;  ///< Lower alternatives are recomputation.
};

class HeuristicBrancher final : public Gecode::Brancher {
 public:
  HeuristicBrancher(Gecode::Home home, Subproblem& subproblem, BranchingHeuristic& heuristic)
      : Brancher(home), subproblem_(subproblem), heuristic_(heuristic) {}

  HeuristicBrancher(Gecode::Space& home, HeuristicBrancher& other)
      : Brancher(home, other),
        subproblem_(home, other.subproblem_),
        heuristic_(other.heuristic_),
        next_stage_(other.next_stage_) {
    copy_open(home, other.open_);
  }

  Gecode::Actor* copy(Gecode::Space& home) override {
    return new (home) HeuristicBrancher(home, *this);
  }
  std::size_t dispose(Gecode::Space& home) override {
    Brancher::dispose(home);
    return sizeof(*this);
  }

  bool status(const Gecode::Space& /*home*/) const override {
    heuristic_.get_history().survive(0);
    const Domains x = heuristic_.get_domains(*subproblem_);
    while (true) {
      const auto assigned = std::ranges::remove_if(open_, [&](int i) { return !x.open(i); });
      open_ = open_.first(open_.size() - assigned.size());
      if (!open_.empty()) return true;
      if (next_stage_ == length(heuristic_.stages)) return false;
      copy_open(subproblem_->space(), heuristic_.stages[next_stage_++]);
    }
  }

  const Gecode::Choice* choice(Gecode::Space& /*home*/) override {
    return new HeuristicChoice(*this, heuristic_.choose(*subproblem_, open_));
  }
  const Gecode::Choice* choice(const Gecode::Space& /*home*/,
                               Gecode::Archive& /*archive*/) override {
    throw std::logic_error("a BranchingHeuristic's choices cannot be archived");
  }

  Gecode::ExecStatus commit(Gecode::Space& home, const Gecode::Choice& choice,
                            unsigned int alternative) override {
    const auto& chosen = static_cast<const HeuristicChoice&>(choice);
    const Alternative& branch = chosen.branches[alternative];
    if (alternative == chosen.committed) {
      ++chosen.committed;
      heuristic_.get_history().take({branch.move.variable, alternative == 0});
    }
    heuristic_.commit(*subproblem_, branch);
    return home.failed() ? Gecode::ES_FAILED : Gecode::ES_OK;
  }

  Gecode::NGL* ngl(Gecode::Space& home, const Gecode::Choice& choice,
                   unsigned int alternative) const override {
    const Alternative& branch = static_cast<const HeuristicChoice&>(choice).branches[alternative];
    if (!branch.taken || branch.successor >= 0) return nullptr;
    return literal_of(home, heuristic_.get_domains(*subproblem_), branch.move);
  }

 private:
  void copy_open(Gecode::Space& home, std::span<const int> variables) const {
    if (variables.empty()) return;
    open_ = {home.alloc<int>(variables.size()), variables.size()};
    std::ranges::copy(variables, open_.begin());
  }

  SubproblemHandle subproblem_;
  BranchingHeuristic& heuristic_;
  mutable int next_stage_ = 0;
  mutable std::span<int> open_;  ///< The current stage's open variables at the last status().
};

}  // namespace

void post_heuristic(Subproblem& subproblem, BranchingHeuristic& heuristic) {
  static const Gecode::BrancherGroup group;
  if (subproblem.failed()) return;
  Gecode::Space& space = subproblem.space();
  (void)new (space) HeuristicBrancher(space(group), subproblem, heuristic);
  delegate_phases(subproblem, group, heuristic.analysis.phases_first);
}

}  // namespace graft
