#pragma once

#include "graft/search/graph_problem.hpp"

namespace graft::cut {

class CutProblem : public GraphProblem {
 public:
  /// If `balanced`, the sides' sizes may differ by one at most.
  CutProblem(std::string name, bool balanced)
      : GraphProblem(std::move(name), true), balanced_(balanced) {}

  std::unique_ptr<Instance> instance(GraphFile file) const override;
  Encoding encoding(Objective objective) const override;
  Scorer rule(Objective objective) const override;
  std::optional<Policy> policy(Objective objective) const override;

 private:
  bool balanced_;
};

/// Maximum cut.
std::shared_ptr<const Problem> max_cut_problem();

}  // namespace graft::cut
