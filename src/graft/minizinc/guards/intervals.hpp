#pragma once

// Bounds propagation on integers that may be far beyond Gecode's limits, or have no bounds at all.
// It is weak but sound: it never removes a solution of the constraints over all integers.

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "graft/minizinc/model/int_set.hpp"

namespace graft::flatzinc {

/// An interval for each of some variables, which are known by their index.
class Box {
 public:
  /// Holds any sum of products of a bound and an int.
  using Wide = __int128_t;

  int add(Interval interval);
  const Interval& operator[](int x) const { return intervals_[x]; }
  bool empty() const { return empty_; }

  void narrow(int x, Wide min, Wide max);
  void raise_min(int x, Wide min) { narrow(x, min, Interval::infinity); }
  void lower_max(int x, Wide max) { narrow(x, -Interval::infinity, max); }

  /// Applies the rules until nothing changes, or until bounds only creep.
  void propagate(std::span<const std::function<void(Box&)>> rules);

 private:
  std::vector<Interval> intervals_;
  bool empty_ = false;
  bool changed_ = false;
  bool gained_bound_ = false;
};

/// Narrows a box by one constraint.
using Rule = std::function<void(Box&)>;

struct LinearTerm {
  std::int64_t factor = 0;
  int variable = 0;
};
/// That a 0/1 variable has a value.
struct Condition {
  int variable = 0;
  int value = 1;
};

/// If the condition holds, the sum is at most the limit.
Rule make_at_most_rule(std::vector<LinearTerm> sum, std::int64_t limit, Condition condition);
/// If the condition holds, the sum is not the value.
Rule make_not_equal_rule(std::vector<LinearTerm> sum, std::int64_t value, Condition condition);
/// z = x * y
Rule make_product_rule(int x, int y, int z);
/// z = x ^ exponent, or with `absolute` z = |x| ^ exponent.
Rule make_power_rule(int x, int exponent, bool absolute, int z);
/// z = x div y, rounded towards zero.
Rule make_quotient_rule(int x, int y, int z);
/// z = x mod y, which has the sign of x.
Rule make_remainder_rule(int x, int y, int z);
/// z is the largest of x if `sign` is 1, and the smallest if it is -1.
Rule make_extremum_rule(std::vector<int> x, int sign, int z);
/// z = x[index], counted from 1.
Rule make_element_rule(int index, std::vector<int> x, int z);

}  // namespace graft::flatzinc
