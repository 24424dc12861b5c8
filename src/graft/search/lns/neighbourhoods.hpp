#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "graft/base/random.hpp"
#include "graft/model/model.hpp"
#include "graft/network/residual.hpp"

namespace graft {

/// A current solution, and small models in which a connected part of it is free. It need not be
/// thread-safe.
class Neighbourhoods {
 public:
  struct Relaxed {
    /// Without a brancher or cost limit. The problem's encodings and rules apply to it.
    SubproblemPtr model;
    /// The current solution's cost in `model`, which may be a partial cost or a finer measure.
    int cost = 0;
    /// The current solution's decision at the centre; its negation forces a change.
    std::optional<Move> centre;
  };

  virtual ~Neighbourhoods() = default;

  virtual void restart(const Solution& solution, int cost) = 0;
  /// Frees about `size` vertices.
  virtual Relaxed relax(int size, Random& random) = 0;
  /// Moves to a solution of the last relaxed model.
  virtual void move_to(SubproblemPtr solved) = 0;

  virtual Solution solution() const = 0;
  virtual int cost() const = 0;
  /// The current solution's solved space, if it is kept.
  virtual std::shared_ptr<const Gecode::Space> space() const { return nullptr; }
};

/// A sparse set of vertices, which is cleared in time linear in its size.
class Region {
 public:
  explicit Region(int vertices) : inside_(vertices) {}

  const std::vector<int>& vertices() const { return vertices_; }
  int size() const { return length(vertices_); }
  bool contains(int v) const { return inside_[v]; }

  void add(int v) {
    if (!inside_[v]) vertices_.push_back(v);
    inside_[v] = true;
  }
  void clear() {
    for (const int v : vertices_) inside_[v] = false;
    vertices_.clear();
  }

  /// Adds random neighbours that satisfy `admits`, until the size is `target_size` or the attempts
  /// run out. This favours vertices with many edges into the region.
  template <class Predicate>
  void grow(const Graph& graph, int target_size, Random& random, Predicate admits) {
    constexpr int tries_per_vertex = 30;
    for (int tries = 0; size() < target_size && tries < tries_per_vertex * (size() + 4); ++tries) {
      const std::span<const int> around = graph.neighbours(random.draw_element(vertices_));
      if (around.empty()) continue;
      if (const int v = random.draw_element(around); admits(v)) add(v);
    }
  }
  void grow(const Graph& graph, int target_size, Random& random) {
    grow(graph, target_size, random, [](int /*v*/) { return true; });
  }

 private:
  std::vector<int> vertices_;
  std::vector<bool> inside_;
};

}  // namespace graft
