#include "cut/model.hpp"

#include <boost/graph/connected_components.hpp>
#include <cmath>

#include "graft/graph/boost.hpp"

namespace graft::cut {

CutModel::CutModel(const std::shared_ptr<const Graph>& graph, Reductions reductions, int anchor,
                   std::optional<SideSize> side_size)
    : Model(graph), side_size_(side_size) {
  std::vector<int> component_index(graph->size());
  const int components = side_size ? std::min(1, graph->size())
                                   : boost::connected_components(*graph, component_index.data());
  std::vector<int> heaviest(components, -1);
  std::vector<double> weighted_degrees(graph->size());
  double total = 0;
  for (int v = 0; v < graph->size(); ++v) {
    for (int arc = graph->first_arc(v); arc < graph->first_arc(v + 1); ++arc) {
      weighted_degrees[v] += std::abs(graph->weight(arc));
    }
    total += weighted_degrees[v];
    int& best = heaviest[component_index[v]];
    if (best < 0 || weighted_degrees[v] > weighted_degrees[best]) best = v;
  }
  if (anchor >= 0) heaviest[component_index[anchor]] = anchor;

  const Gecode::BoolVarArgs x(*this, graph->size(), 0, 1);
  set_variables(x, Gecode::IntVar(*this, 0, static_cast<int>(total / 2)));
  weights_ = post_cut_loss(*this, x, graph, cost(), side_size ? Reductions::off : reductions);
  if (side_size)
    Gecode::linear(*this, x, Gecode::IRT_EQ, Gecode::IntVar(*this, side_size->min, side_size->max));
  for (const int v : heaviest) decide(v, 0);
}

int CutModel::preferred_value(int v) const {
  const VertexWeights& vertex = weights_[v];
  const std::int64_t preference = std::int64_t{vertex.bias} + vertex.penalty[0] - vertex.penalty[1];
  return preference > 0 ? 1 : 0;
}

}  // namespace graft::cut
