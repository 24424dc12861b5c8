#include "graft/brancher/checks.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "graft/base/error.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

/// Reports errors of an encoding or, without a schema, of a scorer.
class ErrorReporter {
 public:
  explicit ErrorReporter(const Schema* schema) : schema_(schema) {}

  template <class... Args>
  [[noreturn]] void fail(std::format_string<Args...> format, Args&&... args) const {
    throw InputError(
        "{} is malformed: {}",
        schema_ != nullptr ? std::format("the encoding '{}'", schema_->name) : "the scorer",
        std::format(format, std::forward<Args>(args)...));
  }

 private:
  const Schema* schema_;
};

/// Has its top bit set unless the index is in [0, count). Such words can be joined with `|`, which
/// keeps branches out of a loop so that the compiler vectorises it.
unsigned int outside(int index, int count) {
  const auto bits = static_cast<unsigned int>(index);
  return bits | (static_cast<unsigned int>(count) - 1 - bits);
}

bool has_top_bit(unsigned int bits) { return static_cast<int>(bits) < 0; }

void check_rows(const ErrorReporter& reporter, std::string_view what, std::size_t values,
                std::size_t rows, const std::vector<std::string>& names) {
  if (values == rows * names.size()) return;
  reporter.fail(
      "it gave {0} feature values for {1} {2}s, but its schema names {3} for each {2} ({4})",
      values, rows, what, names.size(), join(names, ", "));
}

void check_arcs(const ErrorReporter& reporter, const Residual& residual) {
  const Buffer<int>& offsets = residual.offsets;
  const int nodes = residual.nodes();
  const int arcs = length(residual.neighbours);
  if (length(residual.scales) != arcs) {
    reporter.fail("it gave {} scales for {} arcs", residual.scales.size(), arcs);
  }
  if (offsets.empty() || offsets[0] != 0) reporter.fail("its offsets do not start with 0");
  if (offsets.back() != arcs) {
    reporter.fail(
        "it gave {} arcs, but those of its last node end at {}; add a node after its arcs", arcs,
        offsets.back());
  }
  unsigned int decreasing = 0;
  for (int node = 0; node < nodes; ++node) {
    const auto end = static_cast<unsigned int>(offsets[node + 1]);
    decreasing |= end | (end - static_cast<unsigned int>(offsets[node]));
  }
  if (has_top_bit(decreasing)) {
    reporter.fail("the arcs of node {} end before they begin",
                  std::ranges::is_sorted_until(offsets) - offsets.begin() - 1);
  }
  unsigned int out_of_range = 0;
  for (const int neighbour : residual.neighbours) out_of_range |= outside(neighbour, nodes);
  if (has_top_bit(out_of_range)) {
    const auto is_out_of_range = [&](int neighbour) {
      return has_top_bit(outside(neighbour, nodes));
    };
    reporter.fail("an arc comes from node {}, but there are {} nodes, numbered from 0",
                  *std::ranges::find_if(residual.neighbours, is_out_of_range), nodes);
  }
}

void check_move_nodes(const ErrorReporter& reporter, const Residual& residual, int lowest_node) {
  const int nodes = residual.nodes();
  for (const Move& move : residual.moves) {
    const bool fits = move.node >= lowest_node && move.node < nodes;
    if (fits && move.other >= -1 && move.other < nodes) continue;
    reporter.fail("a move is scored from node {}, but there are {} nodes, numbered from 0",
                  fits ? move.other : move.node, nodes);
  }
}

}  // namespace

void check_residual(const Residual& residual, const Schema& schema, const Domains& x) {
  const ErrorReporter reporter(&schema);
  check_arcs(reporter, residual);
  check_rows(reporter, "node", residual.node_features.size(), residual.nodes(),
             schema.node_features);
  check_rows(reporter, "move", residual.move_features.size(), residual.moves.size(),
             schema.move_features);
  check_move_nodes(reporter, residual, 0);
  const int labels = residual.vertices.empty() ? residual.nodes() : length(residual.vertices);
  for (const Move& move : residual.moves) {
    if (move.variable < 0 || move.variable >= x.size()) {
      reporter.fail("a move is on variable {}, but there are {} variables, numbered from 0",
                    move.variable, x.size());
    }
    if (move.node >= labels) {
      reporter.fail("it labelled {} nodes, but a move is scored from node {}", labels, move.node);
    }
  }
}

void check_scorer_graph(const Residual& residual) {
  const ErrorReporter reporter(nullptr);
  check_arcs(reporter, residual);
  check_move_nodes(reporter, residual, -1);
}

void check_finite(const Residual& residual, const Schema& schema) {
  const auto check = [&](const Buffer<float>& rows, std::string_view what,
                         const std::vector<std::string>& names) {
    const auto found = std::ranges::find_if_not(rows, [](float v) { return std::isfinite(v); });
    if (found == rows.end()) return;
    ErrorReporter(&schema).fail("{}'s '{}' is {}, and must be finite", what,
                                names[(found - rows.begin()) % length(names)], *found);
  };
  check(residual.node_features, "a node", schema.node_features);
  check(residual.move_features, "a move", schema.move_features);
  check(residual.scales, "an arc", {"scale"});
}

void check_variable_count(int vertices, const Domains& x) {
  if (vertices > x.size()) {
    throw InputError("there are {} variables for {} vertices", x.size(), vertices);
  }
}

}  // namespace graft
