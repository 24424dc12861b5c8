#include "support/mutation.hpp"

namespace graft::test {

TEST_CASE("a damaged file is read or refused, and never gives a wrong solution") {
  for (const Target& target : list_fuzz_targets()) check_survives(target, 600);
}

}  // namespace graft::test
