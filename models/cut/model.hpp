#pragma once

#include "cut/constraints.hpp"

namespace graft::cut {

/// Limits on how many vertices take side 1.
struct SideSize {
  int min = 0;
  int max = 0;
};

/// Maximum cut: the cost is the loss of constraints.hpp, which is the positive weight minus the
/// cut.
class CutModel : public Model {
 public:
  /// Weights must be integers. To break symmetry, the heaviest vertex of each component is assigned
  /// side 0; `anchor`, unless -1, replaces it in its component. A `side_size` couples the
  /// components, so it disables reductions and only one vertex is assigned.
  CutModel(const std::shared_ptr<const Graph>& graph, Reductions reductions, int anchor = -1,
           std::optional<SideSize> side_size = std::nullopt);
  CutModel(CutModel& other)
      : Model(other), weights_(*this, other.weights_), side_size_(other.side_size_) {}
  Gecode::Space* copy() override { return new CutModel(*this); }

  /// The side on which the bound rises less, given the decided neighbours and the packed cycles.
  int preferred_value(int v) const override;

  const VertexWeights& weights(int v) const { return weights_[v]; }
  const std::optional<SideSize>& side_size() const { return side_size_; }

 private:
  LocalArray<VertexWeights> weights_;
  std::optional<SideSize> side_size_;
};

}  // namespace graft::cut
