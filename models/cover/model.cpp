#include "cover/model.hpp"

namespace graft::cover {

CoverModel::CoverModel(const std::shared_ptr<const Graph>& graph, std::span<const int> forced,
                       Reductions allowed, bool complemented, const ExactSearchOptions& search)
    : Model(graph), complemented_(complemented) {
  const Gecode::BoolVarArgs x(*this, graph->size(), 0, 1);
  double total = 0;
  for (int v = 0; v < graph->size(); ++v) total += graph->vertex_weight(v);
  set_variables(x, Gecode::IntVar(*this, 0, static_cast<int>(total)));
  for (const int v : forced) decide(v, 1);
  degrees_ = post_edge_covering(*this, x, graph, allowed);
  memberships_ = post_cover_size(*this, x, graph, degrees_, cost(), search);
}

Solution CoverModel::solution() const {
  Solution chosen = Model::solution();
  for (int& value : chosen) value ^= static_cast<int>(complemented_);
  return chosen;
}

double CoverModel::cost_so_far() const {
  const Domains x = domains();
  double taken = 0;
  for (int v = 0; v < x.size(); ++v) taken += x.min(v) * graph().vertex_weight(v);
  return taken;
}

}  // namespace graft::cover
