#pragma once

#include <gecode/int.hh>
#include <memory>
#include <span>
#include <vector>

namespace graft::flatzinc {

/// Gives a space access to all integer and Boolean variables of its model, while a clone copies
/// only the unassigned ones. The values of the others move to a list that the clones share.
class ValueTrail {
 public:
  template <class Var>
  struct Entry {
    Var x;
    int index = 0;
  };

  ValueTrail() = default;
  /// The Booleans are numbered after the integers.
  ValueTrail(Gecode::Space& home, const Gecode::IntVarArray& integers,
             const Gecode::BoolVarArray& booleans);
  ValueTrail(Gecode::Space& home, ValueTrail& other);

  /// These include all unassigned variables.
  std::span<const Entry<Gecode::IntVar>> integers() const { return integers_; }
  std::span<const Entry<Gecode::BoolVar>> booleans() const { return booleans_; }

  /// Stores each assigned variable's value at its index. Returns whether all are assigned.
  bool read_values(std::span<int> values) const;

 private:
  struct Segment;

  std::span<Entry<Gecode::IntVar>> integers_;
  std::span<Entry<Gecode::BoolVar>> booleans_;
  std::shared_ptr<Segment> assigned_;
};

}  // namespace graft::flatzinc
