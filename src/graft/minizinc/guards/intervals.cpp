#include "graft/minizinc/guards/intervals.hpp"

#include <algorithm>
#include <optional>

#include "graft/base/buffer.hpp"

namespace graft::flatzinc {
namespace {

using Wide = Box::Wide;
constexpr std::int64_t infinity = Interval::infinity;

std::int64_t saturate(Wide value) {
  return static_cast<std::int64_t>(std::clamp<Wide>(value, -infinity, infinity));
}

Interval apply_sign(Interval x, std::int64_t sign) {
  return sign > 0 ? x : Interval{-x.max, -x.min};
}

/// The interval of |x|.
Interval get_magnitude(Interval x) {
  return {std::max<std::int64_t>({x.min, -x.max, 0}), std::max(x.max, -x.min)};
}

/// Narrows x to |x| <= max_value, and to |x| >= min_value where that moves a bound.
void narrow_magnitude(Box& box, int x, std::int64_t min_value, Wide max_value) {
  box.narrow(x, -max_value, max_value);
  if (box[x].min > -min_value) box.raise_min(x, min_value);
  if (box[x].max < min_value) box.lower_max(x, -min_value);
}

/// Narrows z to the sign of x * y, or to zero.
void narrow_sign(Box& box, int z, Interval x, Interval y) {
  if ((x.min >= 0 && y.min >= 0) || (x.max <= 0 && y.max <= 0)) box.raise_min(z, 0);
  if ((x.min >= 0 && y.max <= 0) || (x.max <= 0 && y.min >= 0)) box.lower_max(z, 0);
}

/// The maximum of |x / y|, where y is not zero.
std::int64_t get_max_quotient(Interval x, Interval y) {
  const std::int64_t max_value = get_magnitude(x).max;
  return max_value == infinity ? max_value
                               : max_value / std::max<std::int64_t>(get_magnitude(y).min, 1);
}

std::int64_t compute_power(std::int64_t base, int exponent) {
  // Beyond 64 factors only the exponent's parity matters.
  const int factors = exponent <= 64 ? exponent : 64 + (exponent % 2);
  std::int64_t result = 1;
  for (int i = 0; i < factors; ++i) result = saturate(Wide{result} * base);
  return result;
}

/// The largest base whose power is at most the value, for a positive exponent.
std::int64_t compute_root(std::int64_t value, int exponent) {
  if (value == infinity) return infinity;
  std::int64_t base = 0;
  for (std::int64_t step = infinity / 2; step > 0; step /= 2) {
    if (compute_power(base + step, exponent) <= value) base += step;
  }
  return base;
}

/// The minimum of the term, if it has a lower bound.
std::optional<Wide> get_term_min(const Box& box, const LinearTerm& term) {
  const std::int64_t min = apply_sign(box[term.variable], term.factor).min;
  if (min == -infinity && term.factor != 0) return std::nullopt;
  return Wide{std::abs(term.factor)} * min;
}

bool holds(const Box& box, Condition condition) {
  const Interval x = box[condition.variable];
  return x.min == condition.value && x.max == condition.value;
}

void refute(Box& box, Condition condition) {
  box.narrow(condition.variable, 1 - condition.value, 1 - condition.value);
}

}  // namespace

int Box::add(Interval interval) {
  intervals_.push_back(interval);
  empty_ |= interval.min > interval.max;
  return length(intervals_) - 1;
}

void Box::narrow(int x, Wide min, Wide max) {
  Interval& old = intervals_[x];
  const Interval narrowed{std::max(old.min, saturate(min)), std::min(old.max, saturate(max))};
  if (narrowed.min > narrowed.max) {
    empty_ = true;
    return;
  }
  changed_ |= narrowed.min != old.min || narrowed.max != old.max;
  gained_bound_ |= (old.min == -infinity && narrowed.min != -infinity) ||
                   (old.max == infinity && narrowed.max != infinity);
  old = narrowed;
}

void Box::propagate(std::span<const Rule> rules) {
  // A cycle such as x < y < x moves bounds by one for ever.
  constexpr int max_rounds = 20;
  changed_ = true;
  for (int round = 0; round < max_rounds && changed_ && !empty_; round += gained_bound_ ? 0 : 1) {
    changed_ = gained_bound_ = false;
    for (const Rule& rule : rules) rule(*this);
    std::for_each(rules.rbegin(), rules.rend(), [&](const Rule& rule) { rule(*this); });
  }
}

Rule make_at_most_rule(std::vector<LinearTerm> sum, std::int64_t limit, Condition condition) {
  return [sum = std::move(sum), limit, condition](Box& box) {
    Wide slack = limit;
    int unbounded = 0;
    for (const LinearTerm& term : sum) {
      const std::optional<Wide> own = get_term_min(box, term);
      slack -= own.value_or(0);
      unbounded += own ? 0 : 1;
    }
    if (unbounded == 0 && slack < 0) refute(box, condition);
    if (unbounded > 1 || box.empty() || !holds(box, condition)) return;
    // All bounds are computed before any is applied, as a variable may occur in two terms.
    std::vector<std::pair<LinearTerm, Wide>> bounds;
    for (const LinearTerm& term : sum) {
      const std::optional<Wide> own = get_term_min(box, term);
      if (term.factor == 0 || (own && unbounded > 0)) continue;
      const Wide max_value = slack + own.value_or(0);
      const std::int64_t size = std::abs(term.factor);
      bounds.emplace_back(term, (max_value - (max_value < 0 ? size - 1 : 0)) / size);
    }
    for (const auto& [term, max_value] : bounds) {
      term.factor > 0 ? box.lower_max(term.variable, max_value)
                      : box.raise_min(term.variable, -max_value);
    }
  };
}

Rule make_not_equal_rule(std::vector<LinearTerm> sum, std::int64_t value, Condition condition) {
  return [sum = std::move(sum), value, condition](Box& box) {
    Wide total = 0;
    for (const auto& [factor, x] : sum) {
      if (box[x].min != box[x].max || get_magnitude(box[x]).max == infinity) return;
      total += Wide{factor} * box[x].min;
    }
    if (total == value) refute(box, condition);
  };
}

Rule make_product_rule(int x, int y, int z) {
  if (x == y) return make_power_rule(x, 2, true, z);
  return [=](Box& box) {
    const Interval a = box[x];
    const Interval b = box[y];
    const auto [min, max] = std::minmax(
        {Wide{a.min} * b.min, Wide{a.min} * b.max, Wide{a.max} * b.min, Wide{a.max} * b.max});
    box.narrow(z, min, max);
    for (const auto& [factor, other] : {std::pair(x, y), std::pair(y, x)}) {
      if (get_magnitude(box[other]).min == 0 && get_magnitude(box[z]).min == 0) continue;
      narrow_magnitude(box, factor, 0, get_max_quotient(box[z], box[other]));
      narrow_sign(box, factor, box[z], box[other]);
    }
  };
}

Rule make_power_rule(int x, int exponent, bool absolute, int z) {
  return [=](Box& box) {
    const Interval base = absolute || exponent % 2 == 0 ? get_magnitude(box[x]) : box[x];
    box.narrow(z, compute_power(base.min, exponent), compute_power(base.max, exponent));
    if (exponent <= 0) return;
    const Interval size = get_magnitude(box[z]);
    narrow_magnitude(box, x, size.min == infinity ? 0 : compute_root(size.min, exponent),
                     compute_root(size.max, exponent));
  };
}

Rule make_quotient_rule(int x, int y, int z) {
  return [=](Box& box) {
    const std::int64_t divisor = get_magnitude(box[y]).max;
    const bool bounded = divisor > 0 && divisor < infinity;
    narrow_magnitude(box, z, bounded ? get_magnitude(box[x]).min / divisor : 0,
                     get_max_quotient(box[x], box[y]));
    narrow_sign(box, z, box[x], box[y]);
    narrow_magnitude(box, x, saturate(Wide{get_magnitude(box[z]).min} * get_magnitude(box[y]).min),
                     (Wide{get_magnitude(box[z]).max} + 1) * divisor);
  };
}

Rule make_remainder_rule(int x, int y, int z) {
  return [=](Box& box) {
    narrow_magnitude(box, z, 0, std::min(get_magnitude(box[x]).max, get_magnitude(box[y]).max));
    narrow_sign(box, z, box[x], {1, 1});
  };
}

Rule make_extremum_rule(std::vector<int> x, int sign, int z) {
  return [x = std::move(x), sign, z](Box& box) {
    // With the sign applied, z is the largest.
    const auto narrow = [&](int variable, Interval range) {
      box.narrow(variable, apply_sign(range, sign).min, apply_sign(range, sign).max);
    };
    Interval largest{-infinity, -infinity};
    for (const int each : x) {
      narrow(each, {-infinity, apply_sign(box[z], sign).max});
      largest.min = std::max(largest.min, apply_sign(box[each], sign).min);
      largest.max = std::max(largest.max, apply_sign(box[each], sign).max);
    }
    narrow(z, largest);
  };
}

Rule make_element_rule(int index, std::vector<int> x, int z) {
  return [index, x = std::move(x), z](Box& box) {
    box.narrow(index, 1, length(x));
    if (box.empty()) return;
    Interval hull{infinity, -infinity};
    for (std::int64_t i = box[index].min; i <= box[index].max; ++i) {
      hull = {std::min(hull.min, box[x[i - 1]].min), std::max(hull.max, box[x[i - 1]].max)};
    }
    box.narrow(z, hull.min, hull.max);
    if (box[index].min == box[index].max) box.narrow(x[box[index].min - 1], box[z].min, box[z].max);
  };
}

}  // namespace graft::flatzinc
