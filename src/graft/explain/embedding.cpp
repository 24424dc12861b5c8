#include "graft/explain/embedding.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "graft/base/tables/table.hpp"
#include "graft/base/text.hpp"
#include "graft/brancher/checks.hpp"
#include "graft/network/inference.hpp"
#include "graft/search/tree/dive.hpp"

namespace graft {
namespace {

Embedding embed_residual(const Residual& residual, const Weights& weights, int vertices) {
  Buffer<float> q;
  const std::vector<float> values = embed_nodes(weights, residual, q);
  std::vector<int> vertex_at(residual.vertices.begin(), residual.vertices.end());
  vertex_at.resize(residual.nodes(), -1);
  for (const Move& move : residual.moves) vertex_at[move.node] = get_vertex(residual, move);

  const int width = weights.shape.width;
  const int features = weights.shape.node_features;
  std::vector<Embedding::Row> rows(vertices);
  for (int node = 0; node < residual.nodes(); ++node) {
    const int vertex = vertex_at[node];
    if (vertex < 0 || vertex >= vertices) continue;
    const auto part = [&](const auto& matrix, std::ptrdiff_t columns) {
      return std::vector(matrix.begin() + (node * columns),
                         matrix.begin() + ((node + 1) * columns));
    };
    rows[vertex] = {vertex, part(residual.node_features, features), part(values, width), {}, 0};
  }
  for (int m = 0; m < length(q); ++m) {
    const Move& move = residual.moves[m];
    for (const int node : {move.node, move.other}) {
      if (node < 0 || vertex_at[node] < 0 || vertex_at[node] >= vertices) continue;
      Embedding::Row& row = rows[vertex_at[node]];
      if (row.q && *row.q <= q[m]) continue;
      row.q = q[m];
      row.value = move.value;
    }
  }
  std::erase_if(rows, [](const Embedding::Row& row) { return row.values.empty(); });
  return {std::move(rows), width};
}

}  // namespace

int get_vertex(const Residual& residual, const Move& move) {
  return residual.vertices.empty() ? move.variable : residual.vertices[move.node];
}

double distance(const std::vector<float>& a, const std::vector<float>& b) {
  double squares = 0;
  for (int i = 0; i < length(a); ++i) squares += std::pow(a[i] - b[i], 2);
  return std::sqrt(squares);
}

Embedding embed(const Problem& problem, const Instance& instance, const Policy& policy,
                int decisions) {
  const Encoding encoding = problem.encoding_for(policy);
  const Branching branching(network_scorer(encoding, policy));
  ModelOptions options;
  options.reductions = Reductions::off;
  SubproblemPtr model = instance.root(options);
  branching.post(*model, 0);
  int taken = 0;
  model = dive(std::move(model), branching, [&] { return taken++ < decisions; });
  if (taken < decisions) throw InputError("the dive ends after {} decisions", taken);

  Residual residual;
  residual.inspected = true;
  if (policy.weights.shape.rounds == 0) residual.rounds = 0;
  if (model->status() == Gecode::SS_BRANCH) encoding.encode(model->node(), residual);
  check_residual(residual, encoding.schema, model->domains());
  check_finite(residual, encoding.schema);
  return embed_residual(residual, policy.adapt_to_schema(encoding.schema).weights,
                        instance.facts.vertices);
}

std::string Embedding::csv(const Facts& facts) const {
  std::string text = "vertex,q,value";
  for (int i = 1; i <= width; ++i) text += std::format(",e{}", i);
  auto row = rows.begin();
  for (int v = 0; v < facts.vertices; ++v) {
    text += '\n' + escape_csv_field(facts.name(v));
    if (row == rows.end() || row->vertex != v) {
      text.append(width + 2, ',');
      continue;
    }
    const std::optional<int> value = row->q ? facts.form->move_value(row->value) : std::nullopt;
    text += std::format(",{},{},{}", row->q ? format_number(*row->q) : "",
                        value ? std::format("{}", *value) : "", join(row->values, ","));
    ++row;
  }
  return text + '\n';
}

std::vector<std::pair<double, int>> Embedding::similar(const Facts& facts, int vertex) const {
  const auto own = std::ranges::find(rows, vertex, &Row::vertex);
  if (own == rows.end()) {
    throw InputError("'{}' has no embedding: it is decided, or the encoding leaves it out",
                     make_excerpt(facts.name(vertex)));
  }
  std::vector<std::pair<double, int>> others;
  for (const Row& row : rows) {
    if (row.vertex != vertex) others.emplace_back(distance(own->values, row.values), row.vertex);
  }
  std::ranges::sort(others);
  return others;
}

}  // namespace graft
