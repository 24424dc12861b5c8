#pragma once

#include <algorithm>
#include <gecode/int.hh>
#include <type_traits>

namespace graft {

/// Reads the domains of integer variables, Boolean ones, or both. The integers are numbered first.
class Domains {
 public:
  using BoolView = Gecode::Int::BoolView;
  using IntView = Gecode::Int::IntView;

  explicit Domains(const Gecode::ViewArray<BoolView>& x) : bools_(x.begin()), size_(x.size()) {}
  explicit Domains(const Gecode::ViewArray<IntView>& x)
      : ints_(x.begin()), integers_(x.size()), size_(x.size()) {}
  Domains(const Gecode::ViewArray<IntView>& ints, const Gecode::ViewArray<BoolView>& bools)
      : bools_(bools.begin()),
        ints_(ints.begin()),
        integers_(ints.size()),
        size_(ints.size() + bools.size()) {}

  int size() const { return size_; }
  /// How many of the variables are integers.
  int integers() const { return integers_; }
  /// Whether all variables are Boolean.
  bool boolean() const { return integers_ == 0; }

  /// Some consecutive variables of one kind, numbered from 0.
  Domains part(int first, int count) const {
    Domains some = *this;
    const bool of_integers = first < integers_;
    some.ints_ = of_integers ? ints_ + first : nullptr;
    some.bools_ = of_integers ? nullptr : bools_ + (first - integers_);
    some.integers_ = of_integers ? count : 0;
    some.size_ = count;
    return some;
  }

  /// Returns use(view), with the variable's IntView or BoolView.
  template <class Use>
  auto with_view(int i, Use use) const {
    return i < integers_ ? use(ints_[i]) : use(bools_[i - integers_]);
  }
  /// The variable as the given kind of view, which it must be.
  template <class View>
  View view(int i) const {
    if constexpr (std::is_same_v<View, IntView>) {
      return ints_[i];
    } else {
      return bools_[i - integers_];
    }
  }

  bool open(int i) const {
    return with_view(i, [](auto x) { return !x.assigned(); });
  }
  int count_open() const {
    int count = 0;
    for (int i = 0; i < size_; ++i) count += static_cast<int>(open(i));
    return count;
  }
  int min(int i) const {
    return with_view(i, [](auto x) -> int { return x.min(); });
  }
  int max(int i) const {
    return with_view(i, [](auto x) -> int { return x.max(); });
  }
  /// The number of values left, up to Gecode's largest integer.
  int count(int i) const {
    return with_view(i, [](auto x) {
      return static_cast<int>(std::min<unsigned int>(x.size(), Gecode::Int::Limits::max));
    });
  }
  /// Whether the domain is large and dense, and so is treated as a quantity such as a time instead
  /// of as categorical.
  bool wide(int i) const {
    constexpr int max_categories = 32;
    const double values = count(i);
    return values > max_categories && values > 0.9 * (1.0 * max(i) - min(i));
  }
  /// The same for all copies of one variable in a space.
  const void* identity(int i) const {
    return with_view(i, [](auto x) -> const void* { return x.varimp(); });
  }
  bool contains(int i, int value) const {
    return with_view(i, [&](auto x) { return x.in(value); });
  }

  /// Calls visit(low, high) for each run of values, in rising order.
  template <class Visit>
  void for_ranges(int i, Visit visit) const {
    if (i >= integers_) {
      visit(min(i), max(i));
      return;
    }
    for (Gecode::Int::ViewRanges<IntView> range(ints_[i]); range(); ++range) {
      visit(range.min(), range.max());
    }
  }

  /// Calls visit(value) for each value, in rising order.
  template <class Visit>
  void for_values(int i, Visit visit) const {
    for_ranges(i, [&](int low, int high) {
      for (int value = low; value <= high; ++value) visit(value);
    });
  }

 private:
  const BoolView* bools_ = nullptr;
  const IntView* ints_ = nullptr;
  int integers_ = 0;
  int size_;
};

class Subproblem;

/// A search node after propagation, with the decision variables.
struct Node {
  const Gecode::Space& space;
  Domains x;
  /// Null only in a manually constructed Node.
  const Subproblem* subproblem = nullptr;
  int phase = 0;  ///< The call of graft::branch() whose variables are being branched on.
};

}  // namespace graft
