#include "graft/search/lns/neighbourhoods.hpp"

#include "graft/search/instance.hpp"

namespace graft {
namespace {

/// Clones the root, and fixes the variables outside a region of the phase's graph or, without one,
/// outside a random subset. A Solution must be the variables' values.
class FixingNeighbourhoods : public Neighbourhoods {
 public:
  explicit FixingNeighbourhoods(SubproblemPtr root)
      : root_(std::move(root)), freed_(root_->domains().size()) {
    root_->status();
    const std::vector<Phase>& phases = root_->shared_data().phases;
    if (phases.size() == 1) graph_ = phases[0].graph.get();
  }

  void restart(const Solution& solution, int cost) override {
    values_ = solution;
    cost_ = cost;
    space_ = nullptr;
  }

  Relaxed relax(int size, Random& random) override {
    const int variables = root_->domains().size();
    freed_.clear();
    for (int tries = 0; freed_.size() < std::min(size, variables) && tries < 3 * size; ++tries) {
      freed_.add(random.draw_index(variables));
      if (graph_ != nullptr) freed_.grow(*graph_, size, random);
    }
    SubproblemPtr model = root_->clone();
    for (int i = 0; i < variables; ++i) {
      if (!freed_.contains(i)) model->decide({i, values_[i]});
    }
    if (variables == 0) return {std::move(model), cost_, std::nullopt};
    const int centre = freed_.vertices().front();
    return {std::move(model), cost_, Move{centre, values_[centre]}};
  }

  void move_to(SubproblemPtr solved) override {
    restart(solved->solution(), solved->cost().val());
    space_ = solved.share_space();
  }
  Solution solution() const override { return values_; }
  int cost() const override { return cost_; }
  std::shared_ptr<const Gecode::Space> space() const override { return space_; }

 private:
  SubproblemPtr root_;
  const Graph* graph_ = nullptr;
  Region freed_;
  Solution values_;
  int cost_ = 0;
  std::shared_ptr<const Gecode::Space> space_;
};

}  // namespace

std::unique_ptr<Neighbourhoods> SolvableInstance::neighbourhoods(
    const ModelOptions& options) const {
  // Reductions at the root could rule out the current solution.
  ModelOptions unreduced = options;
  unreduced.reductions = Reductions::off;
  unreduced.cost_limit = std::nullopt;
  return std::make_unique<FixingNeighbourhoods>(root(unreduced));
}

}  // namespace graft
