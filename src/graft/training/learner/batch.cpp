#include "graft/training/learner/batch.hpp"

#include <tuple>
#include <utility>

namespace graft {
namespace {

void add_neighbour_row(const Residual& residual, int node, int first_node, SparseRows& rows) {
  for (int arc = residual.offsets[node]; arc < residual.offsets[node + 1]; ++arc) {
    rows.add(first_node + residual.neighbours[arc], residual.scales[arc]);
  }
  rows.end_row();
}

void add_mean_row(int first, int count, SparseRows& rows) {
  for (int i = 0; i < count; ++i) rows.add(first + i, 1.F / static_cast<float>(count));
  rows.end_row();
}

}  // namespace

Batch::Batch(std::span<const Residual* const> residuals, const Shape& shape) {
  int first_node = 0;
  for (const Residual* residual : residuals) {
    const auto& [features, moves] = std::tie(residual->node_features, residual->move_features);
    node_features.insert(node_features.end(), features.begin(), features.end());
    move_features.insert(move_features.end(), moves.begin(), moves.end());
    for (int v = 0; shape.rounds > 1 && v < residual->nodes(); ++v) {
      add_neighbour_row(*residual, v, first_node, arcs);
    }
    add_mean_row(first_node, residual->nodes(), pool);
    std::vector<int> end_indices(residual->nodes(), -1);
    for (const Move& move : residual->moves) {
      for (const int node : {move.node, move.other}) {
        if (node < 0) continue;
        if (end_indices[node] < 0) {
          end_indices[node] = ends.rows();
          deep.push_back(residual->shallow ? 0 : 1);
          add_mean_row(first_node + node, 1, ends);
          add_neighbour_row(*residual, node, first_node, end_arcs);
        }
        move_ends.add(end_indices[node], 1);
      }
      move_ends.end_row();
      add_mean_row(length(sizes), 1, move_residual);
    }
    sizes.push_back(compute_size_feature(residual->nodes()));
    first_node += residual->nodes();
  }
}

SiblingPairs::SiblingPairs(std::span<const Residual* const> residuals,
                           std::span<const float> targets) {
  int end = 0;
  for (const Residual* residual : residuals) {
    const int first = std::exchange(end, end + length(residual->moves));
    for (int better = first; better < end; ++better) {
      for (int worse = first; worse < end; ++worse) {
        if (targets[better] >= targets[worse]) continue;
        differences.add(better, 1);
        differences.add(worse, -1);
        differences.end_row();
        pair_weights.push_back(targets[worse] - targets[better]);
      }
    }
  }
}

}  // namespace graft
