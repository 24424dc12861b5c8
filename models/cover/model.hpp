#pragma once

#include <span>

#include "cover/constraints.hpp"
#include "graft/search/problem.hpp"

namespace graft::cover {

/// Minimum vertex cover: the cost is the cover's size or, if the graph has vertex weights, its
/// weight.
class CoverModel : public Model {
 public:
  /// The `forced` vertices must be in the cover. If `complemented`, solutions mark the vertices
  /// outside it, which form an independent set. `search` is passed to post_cover_size().
  CoverModel(const std::shared_ptr<const Graph>& graph, std::span<const int> forced,
             Reductions allowed, bool complemented, const ExactSearchOptions& search = {});
  CoverModel(CoverModel& other)
      : Model(other),
        degrees_(*this, other.degrees_),
        memberships_(*this, other.memberships_),
        complemented_(other.complemented_) {}
  Gecode::Space* copy() override { return new CoverModel(*this); }

  Solution solution() const override;
  /// Gecode's branchers prefer vertices of high degree, which belong in the cover unless no
  /// open edge is left at them.
  int preferred_value(int v) const override { return degrees_[v] > 0 ? 1 : 0; }
  std::span<const int> open_degrees() const override { return degrees_.items(); }
  double cost_so_far() const override;

  const CliqueMembership& get_membership(int v) const { return memberships_[v]; }

 private:
  LocalArray<int> degrees_;
  LocalArray<CliqueMembership> memberships_;
  bool complemented_;
};

}  // namespace graft::cover
