#include "graft/network/inference.hpp"

#include <hwy/targets.h>

#include "support/reference_network.hpp"
#include "support/residuals.hpp"

namespace graft::test {

TEST_CASE("every SIMD target agrees with the scalar reference") {
  Random random(1, Stream::test);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (const int width : {8, 16, 32, 64}) {
      for (const auto& [rounds, nodes] : {std::pair{0, 9}, {1, 1}, {1, 16}, {2, 9}, {3, 21}}) {
        const Weights weights = Weights::random(Shape(synthetic_schema, width, rounds), random);
        const Residual residual = make_random_residual(nodes, random);
        Buffer<float> q;
        evaluate(weights, residual, q);
        check_same_q(q, compute_reference_q(weights, residual));
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace graft::test
