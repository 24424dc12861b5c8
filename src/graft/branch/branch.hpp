#pragma once

// graft's branchers. general.hpp has those for any model, and this adds those that read one graph:
//
//     graft::branch(*this, x, graph, graft::shipped_policy("cover", graft::Objective::quality));

#include "graft/branch/general.hpp"
#include "graft/brancher/brancher.hpp"
#include "graft/encodings/stock.hpp"
#include "graft/graph/boost.hpp"
#include "graft/policies/shipped.hpp"

namespace graft {

/// Binds the policy's stock encoding to `graph`. Throws InputError if the encoding is not a stock
/// encoding, or `variables` differs from the vertex count.
Encoding bind_stock_encoding(const Policy& policy, Graph graph, int variables);

/// Branches on `x`, Gecode's BoolVarArgs, IntVarArgs or their arrays, as the policy advises. Throws
/// InputError if the policy does not fit the encoding.
template <class Variables>
void branch(Gecode::Home home, const Variables& x, Encoding encoding, const Policy& policy) {
  branch(home, x, std::make_shared<const Scorer>(network_scorer(std::move(encoding), policy)));
}

/// The same with a stock encoding, and a variable for each vertex.
template <class Variables>
void branch(Gecode::Home home, const Variables& x, Graph graph, const Policy& policy) {
  branch(home, x, bind_stock_encoding(policy, std::move(graph), x.size()), policy);
}

/// The same for any Boost graph with a vertex index. from_boost() says what edges weigh.
template <class Variables, class BoostGraph>
  requires requires(const BoostGraph& graph) { num_vertices(graph); }
void branch(Gecode::Home home, const Variables& x, const BoostGraph& graph, const Policy& policy) {
  branch(home, x, from_boost(graph), policy);
}

}  // namespace graft
