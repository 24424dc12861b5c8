#include "graft/search/scaling.hpp"

#include "support/support.hpp"

namespace graft::test {

TEST_CASE("weights are scaled exactly where that fits") {
  const auto fit = [](std::initializer_list<double> weights) {
    Scaling scaling;
    double total = 0;
    for (const double weight : weights) {
      scaling.add(weight);
      total += std::abs(weight);
    }
    return scaling.fit(total);
  };
  CHECK(fit({1, -7, 0}).factor == 1);
  CHECK(fit({0.5, 0.125, 3}).factor == 1000);
  CHECK(fit({4e9, 6e9}).exact);
  CHECK_FALSE(fit({4e9, 1}).exact);
  CHECK_FALSE(fit({1.0 / 3}).exact);
  check_refused([&] { fit({1e308, 1e308}); }, "the limits are");
}

}  // namespace graft::test
