// Users have policies with the encoding "minizinc", and nobody can retrain those for them. So its
// columns, and the Q of a policy that graft 0.1 trained, must stay as they are in golden.txt. The
// numbers there are the ones that graft 0.1 computes; support/golden.hpp says what they mean.

#include "support/golden.hpp"

#include "graft/encodings/general.hpp"
#include "graft/minizinc/instance.hpp"

namespace graft::test {

TEST_CASE("a MiniZinc policy of graft 0.1 gets its golden features and Q") {
  const std::string directory = GRAFT_SOURCE "/tests/minizinc/golden/";
  const Policy policy = Policy::load(directory + "released.safetensors");
  const Encoding encoding = resolve_encoding(policy.schema);
  GoldenTable found;
  for (const std::string name : {"mixed", "booleans"}) {
    CAPTURE(name);
    std::optional<flatzinc::NamedPolicy> named;
    const auto instance =
        flatzinc::make_flatzinc_instance(read_file(directory + name + ".fzn"), name, named);
    const SubproblemPtr subproblem = instance->root({});
    for (int depth = 0; depth < 3; ++depth) {
      REQUIRE(subproblem->status() != Gecode::SS_FAILED);
      const Node node = subproblem->node();
      Residual residual;
      encoding.encode(node, residual);
      REQUIRE_FALSE(residual.moves.empty());
      add_residual(found, name, encoding.schema, residual);
      Ranking ranking;
      network_scorer(encoding, policy)(node, ranking);
      add_digest(found[name + "/Q"], ranking.scores);
      subproblem->decide(residual.moves[0]);
    }
  }
  check_golden(found, directory + "golden.txt");
}

}  // namespace graft::test
