// Lookup of the stock encodings, and their binding to a space's graph.

#include "graft/encodings/stock.hpp"
#include "graft/base/text.hpp"
#include "graft/model/subproblem.hpp"

namespace graft {

Encoding on_model_graph(const StockEncoding& stock) {
  return {stock.schema, [encode = stock.encode](const Node& node, Residual& residual) {
            const Phase* phase = node.subproblem != nullptr
                                     ? &node.subproblem->shared_data().phases[node.phase]
                                     : nullptr;
            if (phase == nullptr || !phase->graph) {
              throw InputError(
                  "the policy reads a graph, and the model gives none for these variables");
            }
            const int first = phase->first(node.x);
            encode(*phase->graph, node.x.part(first, phase->count), residual);
            if (first == 0) return;
            for (Move& move : residual.moves) move.variable += first;
            for (int& vertex : residual.vertices) vertex += first;
          }};
}

const StockEncoding* find_stock_encoding(const Schema& schema) {
  for (const StockEncoding* stock :
       {&open_vertices_encoding(), &vertex_states_encoding(), &sides_encoding(),
        &colours_encoding(Objective::quality), &colours_encoding(Objective::proof)}) {
    if (stock->schema.name == schema.name) return stock;
  }
  return nullptr;
}

const StockEncoding& get_stock_encoding(const Schema& schema) {
  if (const StockEncoding* stock = find_stock_encoding(schema)) return *stock;
  throw InputError("the policy's encoding '{}' belongs to one model; it is not a stock encoding",
                   make_excerpt(schema.name));
}

}  // namespace graft
