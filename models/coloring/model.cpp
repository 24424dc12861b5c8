#include "coloring/model.hpp"

#include <algorithm>
#include <cmath>

#include "coloring/colour_count.hpp"
#include "coloring/edges.hpp"

namespace graft::coloring {

ColouringModel::ColouringModel(const std::shared_ptr<const Graph>& graph, const Cliques& cliques,
                               std::optional<int> max_colours)
    : ProperColouring(graph) {
  // With maximum degree + 2 colours, no domain becomes empty or a singleton by propagation.
  int colours = 1;
  for (int v = 0; v < graph->size(); ++v) colours = std::max(colours, graph->degree(v) + 2);
  colours = std::clamp(max_colours.value_or(colours), 1, colours);
  const Gecode::IntVarArgs x(*this, graph->size(), 0, colours - 1);
  set_variables(x, Gecode::IntVar(*this, 0, colours));

  if (!cliques.empty()) {
    instance_bound = length(cliques.front());
    for (int colour = 0; colour < instance_bound; ++colour) decide(cliques.front()[colour], colour);
  }
  post_colour_count(*this, x, cost());
  degrees_ = post_proper_colouring(*this, x, graph);
  constexpr int max_size_without_heap = 1000;
  if (graph->size() > max_size_without_heap) heap_.emplace(*this, x, degrees_);

  // All-different prunes more than its edges only where a clique needs nearly every colour.
  int posted_vertices = 0;
  for (int i = 1; i < length(cliques) && posted_vertices < 4 * graph->size(); ++i) {
    if (length(cliques[i]) < std::max(4, colours - 1)) break;
    Gecode::IntVarArgs members;
    for (const int v : cliques[i]) members << x[v];
    Gecode::distinct(*this, members, Gecode::IPL_DOM);
    posted_vertices += members.size();
  }
}

ColouringModel::ColouringModel(ColouringModel& other) : ProperColouring(other) {
  if (other.heap_) heap_.emplace(*this, *other.heap_);
}

void ColouringModel::list_most_saturated(Buffer<int>& vertices) const {
  if (heap_) heap_->list_vertices(vertices);
}

double ColouringModel::training_cost() const {
  if (failed()) return Model::training_cost();
  std::vector<int> sizes(cost().val());
  for (const int colour : solution()) ++sizes[colour];
  const double mean = static_cast<double>(graph().size()) / cost().val();
  double total = 0;
  for (const int size : sizes) total += 1 - std::exp(-1.5 * size / mean);
  return total + (0.1 * cost().val());
}

void rank_by_dsatur(const Node& node, Ranking& ranking) {
  const auto& model = static_cast<const ProperColouring&>(node.space);
  thread_local Buffer<int> most_saturated;
  most_saturated.clear();
  model.list_most_saturated(most_saturated);
  if (most_saturated.empty()) {
    int min_count = Gecode::Int::Limits::max;
    for (int v = 0; v < node.x.size(); ++v) {
      const int count = node.x.count(v);
      if (count == 1 || count > min_count) continue;
      if (count < std::exchange(min_count, count)) most_saturated.clear();
      most_saturated.push_back(v);
    }
  }
  const std::span<const int> degrees = model.open_degrees();
  for (const int v : most_saturated)
    ranking.offer(v, node.x.min(v), static_cast<float>(-degrees[v]));
}

Encoding make_colouring_encoding(Objective objective) {
  const auto encode = [objective](const Node& node, Residual& residual) {
    const auto& model = static_cast<const ProperColouring&>(node.space);
    const Graph& graph = model.graph();
    // Filling one colour class at a time saves colours, but takes hundreds of passes over the
    // graph.
    constexpr int max_size_to_fill = 20'000;
    const bool fills = !model.prefers_dsatur && should_fill_colour_classes(graph, objective) &&
                       graph.size() <= max_size_to_fill;
    thread_local Buffer<int> most_saturated;
    most_saturated.clear();
    if (!fills && !residual.labelled && !residual.inspected)
      model.list_most_saturated(most_saturated);
    encode_colours_with_hints({model.open_degrees(), most_saturated, model.cost().min(), fills},
                              graph, node.x, objective, residual);
  };
  return {colours_encoding(objective).schema, encode};
}

}  // namespace graft::coloring
