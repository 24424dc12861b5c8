#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "graft/network/residual.hpp"
#include "graft/network/weights.hpp"

namespace graft::test {

/// Q by the formulas of weights.hpp, in plain double-precision loops.
inline std::vector<double> compute_reference_q(const Weights& weights, const Residual& residual) {
  using Vector = std::vector<double>;
  const Shape& shape = weights.shape;
  const Layout layout(shape);
  const int width = shape.width;
  const auto times = [&](const Vector& input, int offset, Vector sum) {
    for (int i = 0; i < length(input) * width; ++i) {
      sum[i % width] += input[i / width] * weights.values[offset + i];
    }
    return sum;
  };
  const auto layer = [&](Vector input, int offset) {
    input.push_back(1);
    Vector output = times(input, offset, Vector(width));
    for (double& value : output) value = std::max(0.0, value);
    return output;
  };
  const auto row = [](const Buffer<float>& rows, int index, int size) {
    return Vector(rows.begin() + (index * size), rows.begin() + ((index + 1) * size));
  };

  std::vector<Vector> mu(residual.nodes());
  for (int v = 0; v < residual.nodes(); ++v) {
    mu[v] = layer(row(residual.node_features, v, shape.node_features), layout.input);
  }
  std::vector<Vector> before = mu;
  for (int r = 0; r < shape.rounds; ++r) {
    before = mu;
    if (residual.shallow && r + 1 == shape.rounds) break;
    for (int v = 0; v < residual.nodes(); ++v) {
      Vector joined = before[v];
      joined.resize(joined.size() * 2);
      for (int arc = residual.offsets[v]; arc < residual.offsets[v + 1]; ++arc) {
        for (int c = 0; c < width; ++c) {
          const float scale = c % 2 == 0 ? residual.scales[arc] : std::abs(residual.scales[arc]);
          joined[width + c] += scale * before[residual.neighbours[arc]][c];
        }
      }
      mu[v] = layer(joined, layout.round(r));
    }
  }
  Vector pooled(width);
  for (const Vector& embedding : before) {
    for (int c = 0; c < width; ++c) pooled[c] += embedding[c] / residual.nodes();
  }
  pooled.insert(pooled.end(), {compute_size_feature(residual.nodes()), 1});

  Vector q;
  for (const Move& move : residual.moves) {
    Vector hidden = times(pooled, layout.context, Vector(width));
    hidden =
        times(row(residual.move_features, length(q), shape.move_features), layout.move, hidden);
    hidden = times(mu[move.node], layout.node, hidden);
    if (move.other >= 0) hidden = times(mu[move.other], layout.node, hidden);
    double sum = 0;
    for (int c = 0; c < width; ++c)
      sum += std::max(0.0, hidden[c]) * weights.values[layout.output + c];
    q.push_back(sum);
  }
  return q;
}

template <class Actual>
void check_same_q(const Actual& actual, const std::vector<double>& expected) {
  REQUIRE(actual.size() == expected.size());
  for (int m = 0; m < length(expected); ++m) {
    CHECK(actual[m] == doctest::Approx(expected[m]).epsilon(1e-4));
  }
}

}  // namespace graft::test
