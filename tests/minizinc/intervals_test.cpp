// The bounds propagation that proves that no solution is beyond Gecode's limits.

#include "graft/minizinc/guards/intervals.hpp"

#include <algorithm>

#include "graft/base/random.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

using flatzinc::Box;
using flatzinc::Interval;
using Wide = Box::Wide;

/// A number of up to 40 bits, so that products go beyond even the intervals' own 62.
Wide draw_number(Random& random) {
  return (Wide{random.draw_integer(-5, 5)}
          << random.draw_element(std::vector{0, 0, 0, 14, 29, 37})) +
         random.draw_integer(-1, 1);
}

std::int64_t as_bound(Wide value) {
  return static_cast<std::int64_t>(
      std::clamp<Wide>(value, -Interval::infinity, Interval::infinity));
}

/// Checks that the rule keeps the point, in a random box around it.
void check_kept(const flatzinc::Rule& rule, const std::vector<Wide>& point, Random& random) {
  const auto margin = [&] {
    const Wide distance = random.draw_bernoulli(0.3) ? Wide{1} << 125 : draw_number(random);
    return std::max(distance, Wide{0});
  };
  Box box;
  for (const Wide value : point) box.add({as_bound(value - margin()), as_bound(value + margin())});
  box.propagate({&rule, 1});
  bool kept = !box.empty();
  for (int i = 0; i < length(point); ++i) {
    kept = kept && box[i].min <= as_bound(point[i]) && as_bound(point[i]) <= box[i].max;
  }
  REQUIRE_MESSAGE(kept, "x = ", as_bound(point[0]), ", y = ", as_bound(point[1]));
}

}  // namespace

TEST_CASE("interval rules keep every solution, however large") {
  using namespace flatzinc;
  Random random(1, Stream::test);
  for (int i = 0; i < 5000; ++i) {
    const Wide x = draw_number(random);
    const Wide y = draw_number(random);
    check_kept(make_product_rule(0, 1, 2), {x, y, x * y}, random);
    check_kept(make_product_rule(0, 0, 1), {x, x * x}, random);
    check_kept(make_power_rule(0, 3, false, 1), {x, x * x * x}, random);
    check_kept(make_power_rule(0, 1, true, 1), {x, std::max(x, -x)}, random);
    check_kept(make_extremum_rule({0, 1}, 1, 2), {x, y, std::max(x, y)}, random);
    check_kept(make_extremum_rule({0, 1}, -1, 2), {x, y, std::min(x, y)}, random);
    check_kept(make_element_rule(2, {0, 1}, 3), {x, y, 2, y}, random);
    const Wide dividend = (x * y) + draw_number(random);
    if (y != 0) {
      check_kept(make_quotient_rule(0, 1, 2), {dividend, y, dividend / y}, random);
      check_kept(make_remainder_rule(0, 1, 2), {dividend, y, dividend % y}, random);
    }
    const std::vector<LinearTerm> sum{{random.draw_integer(-9, 9), 0},
                                      {random.draw_integer(-2, 2), 1}};
    const Wide total = (sum[0].factor * dividend) + (sum[1].factor * y);
    const int limit = random.draw_integer(-9, 9);
    check_kept(make_at_most_rule(sum, limit, {2, 1}), {dividend, y, total <= limit ? 1 : 0},
               random);
    check_kept(make_not_equal_rule(sum, limit, {2, 1}), {dividend, y, total != limit ? 1 : 0},
               random);
  }
}

}  // namespace graft::test
