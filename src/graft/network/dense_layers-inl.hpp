// Rows of embeddings and dense layers, for both networks' kernels. It has no include guard, because
// each kernel includes it once for each instruction set, after simd_targets.hpp.

#include <boost/align/aligned_allocator.hpp>
#include <cstddef>

#include "graft/base/buffer.hpp"

HWY_BEFORE_NAMESPACE();
namespace graft::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Rows =
    std::vector<float, boost::noinit_adaptor<boost::alignment::aligned_allocator<float, 64>>>;

/// For embeddings of `W` floats, each held in `parts` vectors.
template <int W>
struct DenseLayers {
  using Tag = hn::CappedTag<float, W>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag tag{};
  static constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));
  static constexpr int parts = W / lanes;
  /// Rows multiplied at once: enough independent sums to hide the latency of a multiply-add.
  static constexpr int block = parts >= 8 ? 1 : 8 / parts;

  struct Row {
    Vector part[parts];

    static HWY_INLINE Row load(const float* from) {
      Row row;
      for (int p = 0; p < parts; ++p) row.part[p] = hn::LoadU(tag, from + (p * lanes));
      return row;
    }
    static HWY_INLINE Row zero() {
      Row row;
      for (int p = 0; p < parts; ++p) row.part[p] = hn::Zero(tag);
      return row;
    }
    HWY_INLINE void store(float* to) const {
      for (int p = 0; p < parts; ++p) hn::StoreU(part[p], tag, to + (p * lanes));
    }
    HWY_INLINE void add(const Row& other) {
      for (int p = 0; p < parts; ++p) part[p] = hn::Add(part[p], other.part[p]);
    }
    HWY_INLINE void add(const Row& other, float factor) {
      const Vector scale = hn::Set(tag, factor);
      for (int p = 0; p < parts; ++p) part[p] = hn::MulAdd(scale, other.part[p], part[p]);
    }
    HWY_INLINE Row relu() const {
      Row row;
      for (int p = 0; p < parts; ++p) row.part[p] = hn::Max(part[p], hn::Zero(tag));
      return row;
    }
    HWY_INLINE float dot(const Row& other) const {
      Vector sum = hn::Mul(part[0], other.part[0]);
      for (int p = 1; p < parts; ++p) sum = hn::MulAdd(part[p], other.part[p], sum);
      return hn::GetLane(hn::SumOfLanes(tag, sum));
    }
  };

  template <class T>
  static HWY_INLINE T* get_row(T* rows, int row, int stride = W) {
    return rows + (static_cast<std::ptrdiff_t>(row) * stride);
  }

  /// sums[i] += inputs[i] (`depth` floats) times the matrix.
  template <int Count>
  static HWY_INLINE void multiply(const float* const (&inputs)[Count], int depth,
                                  const float* matrix, Row (&sums)[Count]) {
    for (int k = 0; k < depth; ++k) {
      const Row weights = Row::load(get_row(matrix, k));
#pragma GCC unroll 8
      for (int i = 0; i < Count; ++i) sums[i].add(weights, inputs[i][k]);
    }
  }

  /// Calls finish(i, start + input(i) matrix) for each i below `count`, a block at a time.
  template <class Input, class Finish>
  static HWY_INLINE void apply_dense_layer(int count, Input input, int depth, const float* matrix,
                                           const Row& start, Finish finish) {
    for (int first = 0; first < count; first += block) {
      const float* inputs[block];
      Row sums[block];
#pragma GCC unroll 8
      for (int i = 0; i < block; ++i) {
        inputs[i] = input(std::min(first + i, count - 1), i);
        sums[i] = start;
      }
      multiply(inputs, depth, matrix, sums);
#pragma GCC unroll 8
      for (int i = 0; i < block; ++i) {
        if (first + i < count) finish(first + i, sums[i]);
      }
    }
  }
};

}  // namespace graft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
