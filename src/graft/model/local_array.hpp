#pragma once

#include <algorithm>
#include <gecode/kernel.hh>
#include <span>
#include <type_traits>
#include <utility>

namespace graft {

/// An array that is allocated in a space and cloned with it. Handles in one space share it, so an
/// encoding can read a propagator's state.
template <class T>
class LocalArray : public Gecode::LocalHandle {
  static_assert(std::is_trivially_copyable_v<T>, "a space runs no destructors");

 public:
  LocalArray() = default;
  LocalArray(Gecode::Space& home, int size, const T& value = {})
      : LocalHandle(new (home) Storage(home, size)) {
    std::ranges::fill(items(), value);
  }
  /// For a cloning constructor.
  LocalArray(Gecode::Space& home, LocalArray& other) { update(home, other); }

  std::span<T> items() const { return static_cast<Storage*>(object())->items; }
  T& operator[](int i) const { return items()[i]; }

 private:
  struct Storage : Gecode::LocalObject {
    Storage(Gecode::Space& home, int size) : LocalObject(home), items(allocate(home, size)) {}
    Storage(Gecode::Space& home, Storage& other)
        : LocalObject(home, other), items(allocate(home, other.items.size())) {
      std::ranges::copy(other.items, items.begin());
    }
    Gecode::Actor* copy(Gecode::Space& home) override { return new (home) Storage(home, *this); }

    static std::span<T> allocate(Gecode::Space& home, std::size_t size) {
      return {static_cast<T*>(home.ralloc(sizeof(T) * (size + 1))), size};
    }
    std::span<T> items;
  };
};

/// A propagator's queue of indices, without duplicates. It is empty at a fixpoint.
class WorkList {
 public:
  WorkList(Gecode::Space& home, int size) : next_(home, size, absent) {}
  WorkList(Gecode::Space& home, WorkList& other) : next_(home, other.next_), first_(other.first_) {}

  bool empty() const { return first_ == end; }
  void add(int index) {
    if (next_[index] == absent) next_[index] = std::exchange(first_, index);
  }
  int take() { return std::exchange(first_, std::exchange(next_[first_], absent)); }

 private:
  static constexpr int end = -1;
  static constexpr int absent = -2;

  LocalArray<int> next_;
  int first_ = end;
};

}  // namespace graft
