#include <cmath>

#include "graft/network/inference.hpp"
#include "graft/policies/shipped.hpp"
#include "support/residuals.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

Policy make_test_policy() {
  Random random(1, Stream::test);
  return {synthetic_schema, Objective::proof,
          Weights::random(Shape(synthetic_schema, 8, 1), random), "graft train \"it\""};
}

}  // namespace

TEST_CASE("a policy round-trips through its file") {
  const TemporaryDirectory directory;
  const Policy policy = make_test_policy();
  policy.save(directory / "p");
  const Policy loaded = Policy::load(directory / "p");
  CHECK(loaded.schema == policy.schema);
  CHECK(loaded.objective == policy.objective);
  CHECK(loaded.command == policy.command);
  CHECK(loaded.weights.shape.rounds == 1);
  CHECK(loaded.weights.values == policy.weights.values);
}

TEST_CASE("a policy with any byte changed, or truncated anywhere, is rejected") {
  const std::string bytes = make_test_policy().tensors().bytes();
  for (std::size_t index = 0; index < bytes.size(); index += 3) {
    std::string changed = bytes;
    changed[index] = static_cast<char>(changed[index] ^ 1);
    check_refused([&] { Policy::parse(changed, "p"); }, "cannot use the policy p");
    check_refused([&] { Policy::parse(bytes.substr(0, index), "p"); }, "cannot use the policy p");
  }
}

TEST_CASE("an unusable policy is rejected with the cause") {
  const auto check_rejected = [](auto change, const std::string& cause) {
    TensorFile file = make_test_policy().tensors();
    change(file);
    check_refused([&] { Policy::parse(file.bytes(), "p"); }, cause);
  };
  check_rejected([](TensorFile& file) { file.tensors["node"].values[3] = NAN; }, "not finite");
  check_rejected([](TensorFile& file) { file.metadata["format_version"] = "2"; },
                 "format version 2");
  check_rejected([](TensorFile& file) { file.metadata["width"] = "4096"; },
                 "must be 8, 16, 32 or 64");
  check_rejected([](TensorFile& file) { file.metadata["width"] = "16"; }, "is not 4 by 16");
  check_rejected([](TensorFile& file) { file.metadata["rounds"] = "2"; },
                 "lacks the tensor 'round1'");

  Schema other = synthetic_schema;
  other.node_features[0] = "z";
  check_refused([&] { make_test_policy().require_schema(other); }, "[z,b,c; d,e]");
}

TEST_CASE("a policy records its encoding's version, and fits no other") {
  Policy policy = make_test_policy();
  policy.schema.version = 3;
  TensorFile file = policy.tensors();
  CHECK(Policy::parse(file.bytes(), "p").schema.version == 3);
  check_refused([&] { policy.adapt_to_schema(synthetic_schema); },
                "version 3 of the encoding 'made-up', and this model uses version 1");
  file.metadata.erase("encoding_version");
  CHECK(Policy::parse(file.bytes(), "p").schema.version == 1);
}

TEST_CASE("a policy keeps its Q when columns are added and reordered") {
  const auto node_row = [](float a, float b, float c) {
    return Row{column<"c">(c), column<"new">(7), column<"a">(a), column<"b">(b)};
  };
  const auto move_row = [](float d, float e) {
    return Row{column<"added">(true), column<"e">(e), column<"d">(d)};
  };
  const Schema wider{"made-up", column_names(+node_row), column_names(+move_row)};
  CHECK(wider.node_features == std::vector<std::string>{"c", "new", "a", "b"});
  Residual before;
  Residual after;
  for (int v = 0; v < 3; ++v) {
    const auto x = static_cast<float>(v);
    before.add_arc((v + 1) % 3, 0.5F);
    before.add_node({x, 1 - x, x * x});
    before.add_move({v, 0, v}, {-x, 2.F});
    after.add_arc((v + 1) % 3, 0.5F);
    after.add_node(node_row(x, 1 - x, x * x));
    after.add_move({v, 0, v}, move_row(-x, 2));
  }
  const Policy policy = make_test_policy();
  const Policy fitted = policy.adapt_to_schema(wider);
  CHECK(fitted.schema == wider);
  Buffer<float> q;
  Buffer<float> fitted_q;
  evaluate(policy.weights, before, q);
  evaluate(fitted.weights, after, fitted_q);
  CHECK(q[0] != doctest::Approx(q[2]));
  for (int m = 0; m < 3; ++m) CHECK(fitted_q[m] == doctest::Approx(q[m]));

  check_refused([&] { fitted.adapt_to_schema(synthetic_schema); }, "needs the feature 'new'");
}

TEST_CASE("every shipped policy opens, and records the command that trained it") {
  REQUIRE_FALSE(get_embedded_policies().empty());
  for (const EmbeddedFile& policy : get_embedded_policies()) {
    CHECK(Policy::parse(policy.bytes, policy.name).command.find(" train ") != std::string::npos);
  }
  for (const auto& [problem, directory] : {std::pair("clique", "cover"),
                                           {"max-cut", "cut"},
                                           {"Colouring", "coloring"},
                                           {"balanced-cut", "cut"}}) {
    CHECK(shipped_policy(problem, Objective::proof).command ==
          shipped_policy(directory, Objective::proof).command);
  }
  check_refused([] { shipped_policy("none", Objective::quality); }, "cover/quality");
}

}  // namespace graft::test
