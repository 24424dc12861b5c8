#include "graft/network/inference.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graft/network/inference.cpp"
#include "graft/network/simd_targets.hpp"
// It must come after simd_targets.hpp.
#include "graft/network/dense_layers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace graft::HWY_NAMESPACE {
namespace {

struct Scratch {
  Rows current;
  Rows next;
  Buffer<int> slots;
  Buffer<int> used;
};

/// The forward pass for embeddings of `W` floats.
template <int W>
struct Kernel : DenseLayers<W> {
  using typename DenseLayers<W>::Vector;
  using typename DenseLayers<W>::Row;
  using DenseLayers<W>::tag;
  using DenseLayers<W>::lanes;
  using DenseLayers<W>::parts;
  using DenseLayers<W>::block;
  using DenseLayers<W>::get_row;
  using DenseLayers<W>::multiply;
  using DenseLayers<W>::apply_dense_layer;

  /// The sum of the messages on the incoming arcs of `node`.
  static HWY_INLINE Row aggregate_messages(const Residual& residual, const float* embeddings,
                                           int node) {
    // Clears the sign of a scale in the odd channels.
    static constexpr float signs[] = {0,    -0.F, 0,    -0.F, 0,    -0.F, 0,    -0.F, 0,
                                      -0.F, 0,    -0.F, 0,    -0.F, 0,    -0.F, 0};
    const int* neighbours = residual.neighbours.data();
    const float* scales = residual.scales.data();
    Row sum = Row::zero();
    const int end = residual.offsets[node + 1];
    for (int arc = residual.offsets[node]; arc < end; ++arc) {
      const Vector scale = hn::Set(tag, scales[arc]);
      const Row message = Row::load(get_row(embeddings, neighbours[arc]));
      for (int p = 0; p < parts; ++p) {
        const Vector factor = hn::AndNot(hn::LoadU(tag, signs + (p * lanes % 2)), scale);
        sum.part[p] = hn::MulAdd(factor, message.part[p], sum.part[p]);
      }
    }
    return sum;
  }

  /// One round for `count` nodes: node_of(i) gets row i of `to`.
  template <class GetNode>
  static void apply_round(const Residual& residual, const float* matrix, const float* from,
                          int count, GetNode get_node, float* to) {
    alignas(64) float concatenated[block][2 * W];
    const auto gather = [&](int i, int slot) HWY_ATTR -> const float* {
      if (slot > i % block) return concatenated[0];  // Padding after the last node.
      Row::load(get_row(from, get_node(i))).store(concatenated[slot]);
      aggregate_messages(residual, from, get_node(i)).store(concatenated[slot] + W);
      return concatenated[slot];
    };
    apply_dense_layer(count, gather, 2 * W, matrix, Row::load(get_row(matrix, 2 * W)),
                      [&](int i, const Row& sum) HWY_ATTR { sum.relu().store(get_row(to, i)); });
  }

  static Row compute_context(const float* matrix, const float* embeddings, int nodes) {
    Row sum = Row::zero();
    for (int v = 0; v < nodes; ++v) sum.add(Row::load(get_row(embeddings, v)));
    float pooled[W];
    sum.store(pooled);
    Row projected = Row::zero();
    for (int k = 0; k < W; ++k) projected.add(Row::load(get_row(matrix, k)), pooled[k]);
    Row result = Row::load(get_row(matrix, W + 1));
    result.add(projected, 1.F / static_cast<float>(nodes));
    result.add(Row::load(get_row(matrix, W)), compute_size_feature(nodes));
    return result;
  }

  /// Indexes the nodes that moves are scored from: only they need the last round.
  static void find_used_nodes(const Residual& residual, bool all, const HeadInputs* head_inputs,
                              Scratch& scratch) {
    scratch.slots.assign(residual.nodes(), -1);
    scratch.used.clear();
    for (int node = 0; all && node < residual.nodes(); ++node) {
      scratch.used.push_back(scratch.slots[node] = node);
    }
    const auto use = [&](int node) {
      if (node < 0 || scratch.slots[node] >= 0) return;
      scratch.slots[node] = length(scratch.used);
      scratch.used.push_back(node);
    };
    for (const Move& move : residual.moves) {
      use(move.node);
      use(move.other);
    }
    if (head_inputs == nullptr) return;
    for (const HeadInputs::RowRequest& request : head_inputs->requests) use(request.node);
  }

  /// Move features [moves, M] to Q [moves]. row_of(node) is what a node adds to the hidden layer.
  template <class GetRow>
  static HWY_INLINE void apply_head(const Weights& weights, const Residual& residual,
                                    const Row& shared, GetRow get_node_row, float* q) {
    const Layout layout(weights.shape);
    const int depth = weights.shape.move_features;
    const Row output = Row::load(weights.values.data() + layout.output);
    const float* features = residual.move_features.data();
    apply_dense_layer(
        length(residual.moves), [&](int m, int) { return get_row(features, m, depth); }, depth,
        weights.values.data() + layout.move, shared,
        [&](int m, Row sum) HWY_ATTR {
          const Move& move = residual.moves[m];
          sum.add(Row::load(get_node_row(move.node)));
          if (move.other >= 0) sum.add(Row::load(get_node_row(move.other)));
          q[m] = sum.relu().dot(output);
        });
  }

  static void run_head(const Weights& weights, const Residual& residual, const float* rows,
                       float* q) {
    apply_head(weights, residual, Row::zero(), [&](int row) { return get_row(rows, row); }, q);
  }

  static void run(const Weights& weights, const Residual& residual, Scratch& scratch, float* q,
                  float* embeddings, HeadInputs* head_inputs) {
    const Shape& shape = weights.shape;
    const Layout layout(shape);
    const float* values = weights.values.data();
    const int nodes = residual.nodes();
    scratch.current.resize(static_cast<std::size_t>(nodes) * W);
    scratch.next.resize(scratch.current.size());
    float* current = scratch.current.data();
    float* next = scratch.next.data();

    // Features [nodes, F] to embeddings [nodes, W], then every round but the last.
    const float* features = residual.node_features.data();
    apply_dense_layer(
        nodes, [&](int v, int) { return get_row(features, v, shape.node_features); },
        shape.node_features, values + layout.input, Row::load(get_row(values, shape.node_features)),
        [&](int v, const Row& sum) HWY_ATTR { sum.relu().store(get_row(current, v)); });
    for (int r = 0; r + 1 < shape.rounds; ++r) {
      apply_round(
          residual, values + layout.round(r), current, nodes, [](int v) { return v; }, next);
      std::swap(current, next);
    }
    const Row shared = compute_context(values + layout.context, current, nodes);

    // The last round and the head's projection, [used, W] each.
    find_used_nodes(residual, embeddings != nullptr, head_inputs, scratch);
    const int* used = scratch.used.data();
    const int count = length(scratch.used);
    const bool deep = shape.rounds > 0 && !residual.shallow;
    if (deep) {
      apply_round(
          residual, values + layout.round(shape.rounds - 1), current, count,
          [&](int i) { return used[i]; }, next);
      std::swap(current, next);
    }
    if (embeddings != nullptr) std::copy(current, get_row(current, nodes), embeddings);
    apply_dense_layer(
        count, [&](int i, int) { return get_row(current, deep ? i : used[i]); }, W,
        values + layout.node, Row::zero(),
        [&](int i, const Row& sum) HWY_ATTR { sum.store(get_row(next, i)); });

    const int* slots = scratch.slots.data();
    apply_head(weights, residual, shared, [&](int node) { return get_row(next, slots[node]); }, q);
    if (head_inputs == nullptr) return;
    for (const HeadInputs::RowRequest& request : head_inputs->requests) {
      Row row = Row::load(get_row(next, slots[request.node]));
      row.add(shared);
      row.store(get_row(head_inputs->rows.data(), request.row));
    }
  }
};

/// Calls use(kernel) with the kernel of that width.
template <class Function>
HWY_INLINE void dispatch_kernel(int width, Function use) {
  switch (width) {
    case 8:
      return use(Kernel<8>());
    case 16:
      return use(Kernel<16>());
    case 32:
      return use(Kernel<32>());
    default:
      return use(Kernel<64>());
  }
}

void forward(const Weights& weights, const Residual& residual, float* q, float* embeddings,
             HeadInputs* head_inputs) {
  thread_local Scratch scratch;
  dispatch_kernel(weights.shape.width, [&](auto kernel) HWY_ATTR {
    kernel.run(weights, residual, scratch, q, embeddings, head_inputs);
  });
}

void forward_head(const Weights& weights, const Residual& residual, const float* rows, float* q) {
  dispatch_kernel(weights.shape.width,
                  [&](auto kernel) HWY_ATTR { kernel.run_head(weights, residual, rows, q); });
}

}  // namespace
}  // namespace graft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace graft {

HWY_EXPORT(forward);
HWY_EXPORT(forward_head);

void evaluate(const Weights& weights, const Residual& residual, Buffer<float>& q) {
  q.resize(residual.moves.size());
  if (!q.empty()) HWY_DYNAMIC_DISPATCH(forward)(weights, residual, q.data(), nullptr, nullptr);
}

void evaluate(const Weights& weights, const Residual& residual, Buffer<float>& q,
              HeadInputs& inputs) {
  q.resize(residual.moves.size());
  if (!q.empty()) HWY_DYNAMIC_DISPATCH(forward)(weights, residual, q.data(), nullptr, &inputs);
}

void evaluate_head(const Weights& weights, const Residual& residual, const HeadInputs& inputs,
                   Buffer<float>& q) {
  q.resize(residual.moves.size());
  HWY_DYNAMIC_DISPATCH(forward_head)(weights, residual, inputs.rows.data(), q.data());
}

std::vector<float> embed_nodes(const Weights& weights, const Residual& residual, Buffer<float>& q) {
  q.resize(residual.moves.size());
  std::vector<float> rows(static_cast<std::size_t>(residual.nodes()) * weights.shape.width);
  if (!rows.empty())
    HWY_DYNAMIC_DISPATCH(forward)(weights, residual, q.data(), rows.data(), nullptr);
  return rows;
}

}  // namespace graft
#endif
