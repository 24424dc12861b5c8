#include "graft/branch/branch.hpp"

#include "graft/base/text.hpp"

namespace graft {

Encoding bind_stock_encoding(const Policy& policy, Graph graph, int variables) {
  if (variables != graph.size()) {
    throw InputError("there are {} variables for {} vertices", variables, graph.size());
  }
  return get_stock_encoding(policy.schema).on(std::make_shared<const Graph>(std::move(graph)));
}

}  // namespace graft
