#pragma once

#include <optional>

#include "coloring/cliques.hpp"
#include "coloring/saturation_heap.hpp"
#include "graft/search/problem.hpp"

namespace graft::coloring {

/// The base of models in which the ends of each edge have different colours.
class ProperColouring : public Model {
 public:
  std::span<const int> open_degrees() const override { return degrees_.items(); }
  /// On a large graph, lists a few open vertices of minimum domain size.
  virtual void list_most_saturated(Buffer<int>& /*vertices*/) const {}
  /// Whether dives follow the DSATUR order at any density. Set if the clique bound is nearly tight.
  bool prefers_dsatur = false;

 protected:
  explicit ProperColouring(const std::shared_ptr<const Graph>& graph) : Model(graph) {}
  ProperColouring(ProperColouring& other)
      : Model(other), prefers_dsatur(other.prefers_dsatur), degrees_(*this, other.degrees_) {}

  LocalArray<int> degrees_;  ///< The result of post_proper_colouring().
};

/// Graph colouring: the cost is the number of colours. `cliques.front()` is precoloured.
class ColouringModel : public ProperColouring {
 public:
  ColouringModel(const std::shared_ptr<const Graph>& graph, const Cliques& cliques,
                 std::optional<int> max_colours);
  ColouringModel(ColouringModel& other);
  Gecode::Space* copy() override { return new ColouringModel(*this); }

  /// Counts a small colour class as less than one colour, since it is nearly eliminated.
  double training_cost() const override;
  void list_most_saturated(Buffer<int>& vertices) const override;

 private:
  std::optional<SaturationHeap> heap_;
};

/// DSATUR (Brélaz, 1979) on a ProperColouring: the vertex of minimum domain size, then maximum open
/// degree, gets its lowest colour.
void rank_by_dsatur(const Node& node, Ranking& ranking);

/// colours_encoding() on a ProperColouring. On a large graph it encodes only the most saturated
/// vertices and their neighbours, so that a dive takes about linear time.
Encoding make_colouring_encoding(Objective objective);

}  // namespace graft::coloring
