#pragma once

#include <gecode/int.hh>

#include "graft/base/buffer.hpp"
#include "graft/model/local_array.hpp"

namespace graft::coloring {

/// A heap of the open vertices, ordered by minimum domain size and then by maximum open degree, so
/// that a brancher needs no pass over a large graph. It is allocated in a space and updated on each
/// domain change.
class SaturationHeap {
 public:
  SaturationHeap(Gecode::Home home, const Gecode::IntVarArgs& x, const LocalArray<int>& degrees);
  /// For a cloning constructor.
  SaturationHeap(Gecode::Space& home, SaturationHeap& other)
      : heap_(home, other.heap_),
        heap_indices_(home, other.heap_indices_),
        degrees_(home, other.degrees_) {}

  /// Lists a few open vertices of minimum domain size.
  void list_vertices(Buffer<int>& vertices) const;
  /// Sets the domain size of `v` to `colours`. Assigned vertices sort after all open ones.
  void update(int v, unsigned int colours);

 private:
  struct Entry {
    unsigned int colours;
    int degree;  ///< At the vertex's last domain change.
    int vertex;

    bool precedes(const Entry& other) const {
      return colours != other.colours ? colours < other.colours : degree > other.degree;
    }
  };

  LocalArray<Entry> heap_;
  LocalArray<int> heap_indices_;  ///< For each vertex, its index in the heap.
  LocalArray<int> degrees_;
};

}  // namespace graft::coloring
