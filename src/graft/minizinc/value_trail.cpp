#include "graft/minizinc/value_trail.hpp"

namespace graft::flatzinc {
namespace {

using IndexedValues = std::vector<std::pair<int, int>>;

template <class Entry>
std::span<Entry> allocate_entries(Gecode::Space& home, std::size_t count) {
  return {count == 0 ? nullptr : static_cast<Entry*>(home.ralloc(count * sizeof(Entry))), count};
}

template <class Entry, class Array>
std::span<Entry> make_entries(Gecode::Space& home, const Array& variables, int first_index) {
  const std::span<Entry> entries = allocate_entries<Entry>(home, variables.size());
  for (int i = 0; i < variables.size(); ++i) new (&entries[i]) Entry{variables[i], first_index + i};
  return entries;
}

/// Moves the assigned variables from `entries` to `assigned`, and returns clones of the others.
template <class Entry>
std::span<Entry> clone_unassigned(Gecode::Space& home, std::span<Entry>& entries,
                                  IndexedValues& assigned) {
  std::size_t count = 0;
  for (const Entry& entry : entries) {
    if (entry.x.assigned()) {
      assigned.emplace_back(entry.index, entry.x.val());
    } else {
      entries[count++] = entry;
    }
  }
  entries = entries.first(count);
  const std::span<Entry> clones = allocate_entries<Entry>(home, count);
  for (std::size_t i = 0; i < count; ++i)
    (new (&clones[i]) Entry{{}, entries[i].index})->x.update(home, entries[i].x);
  return clones;
}

}  // namespace

struct ValueTrail::Segment {
  Segment(std::shared_ptr<Segment> previous, IndexedValues values)
      : previous(std::move(previous)), values(std::move(values)) {}
  /// Releases the list in a loop: recursion would overflow the stack after a long dive.
  ~Segment() {
    while (previous.use_count() == 1) previous = std::shared_ptr(previous->previous);
  }

  std::shared_ptr<Segment> previous;
  IndexedValues values;
};

ValueTrail::ValueTrail(Gecode::Space& home, const Gecode::IntVarArray& integers,
                       const Gecode::BoolVarArray& booleans)
    : integers_(make_entries<Entry<Gecode::IntVar>>(home, integers, 0)),
      booleans_(make_entries<Entry<Gecode::BoolVar>>(home, booleans, integers.size())) {}

ValueTrail::ValueTrail(Gecode::Space& home, ValueTrail& other) {
  thread_local IndexedValues values;
  values.clear();
  integers_ = clone_unassigned(home, other.integers_, values);
  booleans_ = clone_unassigned(home, other.booleans_, values);
  if (!values.empty())
    other.assigned_ = std::make_shared<Segment>(std::move(other.assigned_), values);
  assigned_ = other.assigned_;
}

bool ValueTrail::read_values(std::span<int> values) const {
  for (const Segment* segment = assigned_.get(); segment != nullptr;
       segment = segment->previous.get()) {
    for (const auto& [index, value] : segment->values) values[index] = value;
  }
  bool complete = true;
  const auto read = [&](const auto& entries) {
    for (const auto& [x, index] : entries) {
      complete &= x.assigned();
      values[index] = x.min();
    }
  };
  read(integers_);
  read(booleans_);
  return complete;
}

}  // namespace graft::flatzinc
