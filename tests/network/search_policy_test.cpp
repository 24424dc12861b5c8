#include "graft/network/search_policy.hpp"

#include "graft/policies/shipped.hpp"
#include "support/support.hpp"

namespace graft::test {

TEST_CASE("a policy for the whole search keeps all its parts in one file") {
  Policy policy = get_general_policy();
  policy.traits = {"array start", "class Shop<int, long>"};
  const Policy loaded = Policy::parse(policy.tensors().bytes(), "p");
  REQUIRE(loaded.search);
  CHECK(loaded.weights.values == policy.weights.values);
  CHECK(loaded.search->proof.weights.values == policy.search->proof.weights.values);
  CHECK(loaded.search->proof.objective == Objective::proof);
  CHECK(loaded.search->regions.weights.values == policy.search->regions.weights.values);
  CHECK(loaded.search->priors == policy.search->priors);
  CHECK(loaded.search->priors != Priors());
  CHECK(loaded.traits == policy.traits);
}

TEST_CASE("a value network is saved with its policy, and rejected if its shape is wrong") {
  Policy policy = get_general_policy();
  SearchPolicy parts = *policy.search;
  Random random(1, Stream::test);
  parts.values = ValueNetwork::make_untrained({"constraint:sum", "variable:x"}, 3, random);
  policy.search = std::make_shared<const SearchPolicy>(parts);
  TensorFile file = policy.tensors();
  const std::optional<ValueNetwork> loaded = Policy::parse(file.bytes(), "p").search->values;
  REQUIRE(loaded);
  CHECK(loaded->types == parts.values->types);
  CHECK(loaded->weights == parts.values->weights);
  CHECK(loaded->find_type("variable:unknown") == 1);
  file.metadata["values.rounds"] = "4";
  CHECK_THROWS_AS(Policy::parse(file.bytes(), "p"), InputError);
}

TEST_CASE("malformed priors and missing parts are rejected") {
  for (const char* priors :
       {"[", "3", R"({"proof": {"own search": 0}})", R"({"proof": {"x": "1"}})",
        R"({"size": {"values": 1e300}})", R"({"weather": {}})"}) {
    INFO(priors);
    TensorFile file = get_general_policy().tensors();
    file.metadata["priors"] = priors;
    CHECK_THROWS_AS(Policy::parse(file.bytes(), "p"), InputError);
  }
  TensorFile file = get_general_policy().tensors();
  file.tensors.erase("regions.output");
  CHECK_THROWS_AS(Policy::parse(file.bytes(), "p"), InputError);
}

TEST_CASE("a policy warns about other arrays, but not about one missing constraint") {
  Policy policy;
  CHECK(policy.get_mismatch_warning({"array x"}).empty());
  policy.traits = {"array start", "constraint cumulatives", "constraint int_le",
                   "constraint int_max"};
  CHECK(policy
            .get_mismatch_warning(
                {"array start", "constraint int_le", "constraint int_max", "array y"})
            .empty());
  CHECK(policy.get_mismatch_warning({"array start", "constraint int_le"}).find("cumulatives") !=
        std::string::npos);
  Traits renamed = policy.traits;
  renamed.erase("array start");
  CHECK(policy.get_mismatch_warning(renamed).find("no array start") != std::string::npos);
}

}  // namespace graft::test
