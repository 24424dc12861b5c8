#include "coloring/saturation_heap.hpp"

#include <variant>

#include "graft/model/watcher.hpp"

namespace graft::coloring {
namespace {

/// The key of an assigned vertex.
constexpr unsigned int coloured_key = UINT32_MAX;

/// Prunes nothing; updates the heap on each domain change.
class HeapUpdater : public Watcher<HeapUpdater, Gecode::Int::IntView, std::monostate> {
 public:
  HeapUpdater(Gecode::Home home, const Gecode::ViewArray<Gecode::Int::IntView>& x,
              const SaturationHeap& heap)
      : Watcher(home, x, nullptr), heap_(heap) {}
  HeapUpdater(Gecode::Space& home, HeapUpdater& other)
      : Watcher(home, other), heap_(home, other.heap_) {}

  static Gecode::PropCost price() { return Gecode::PropCost::unary(Gecode::PropCost::LO); }
  bool assigned(int v) { return narrowed(v); }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): Watcher dispatches statically.
  bool narrowed(int v) {
    heap_.update(v, x_[v].size());
    return false;
  }
  Gecode::ExecStatus propagate(Gecode::Space& /*home*/,
                               const Gecode::ModEventDelta& /*delta*/) override {
    return Gecode::ES_FIX;
  }

 private:
  SaturationHeap heap_;
};

}  // namespace

SaturationHeap::SaturationHeap(Gecode::Home home, const Gecode::IntVarArgs& x,
                               const LocalArray<int>& degrees)
    : heap_(home, x.size()), heap_indices_(home, x.size()), degrees_(degrees) {
  if (home.failed()) return;
  for (int v = 0; v < x.size(); ++v) {
    heap_[v] = {coloured_key, 0, v};
    heap_indices_[v] = v;
  }
  for (int v = 0; v < x.size(); ++v) update(v, x[v].size());
  (void)new (home) HeapUpdater(home, Gecode::ViewArray<Gecode::Int::IntView>(home, x), *this);
}

void SaturationHeap::update(int v, unsigned int colours) {
  const std::span<Entry> heap = heap_.items();
  const std::span<int> heap_indices = heap_indices_.items();
  const Entry entry = colours > 1 ? Entry{colours, degrees_[v], v} : Entry{coloured_key, 0, v};
  int index = heap_indices[v];
  const auto move_entry = [&](int from) {
    heap[index] = heap[from];
    heap_indices[heap[index].vertex] = std::exchange(index, from);
  };
  while (index > 0 && entry.precedes(heap[(index - 1) / 2])) move_entry((index - 1) / 2);
  for (int child = (2 * index) + 1; child < length(heap); child = (2 * index) + 1) {
    if (child + 1 < length(heap) && heap[child + 1].precedes(heap[child])) ++child;
    if (!heap[child].precedes(entry)) break;
    move_entry(child);
  }
  heap[index] = entry;
  heap_indices[v] = index;
}

void SaturationHeap::list_vertices(Buffer<int>& vertices) const {
  // Scoring a vertex takes time proportional to its degree.
  constexpr int max_listed = 7;
  constexpr int max_neighbours = 100;
  vertices.clear();
  const std::span<const Entry> heap = heap_.items();
  int neighbours = 0;
  for (const Entry& entry : heap.first(std::min(max_listed, length(heap)))) {
    if (entry.colours != heap[0].colours || entry.colours == coloured_key) continue;
    neighbours += entry.degree;
    if (neighbours > max_neighbours && !vertices.empty()) return;
    vertices.push_back(entry.vertex);
  }
}

}  // namespace graft::coloring
