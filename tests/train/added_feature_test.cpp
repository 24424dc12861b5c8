// A user adds a feature to a stock encoding and fine-tunes a shipped policy, as docs/own-model.md
// describes.

#include <algorithm>

#include "cut/problem.hpp"
#include "graft/explain/embedding.hpp"
#include "graft/training/train.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

class CutWithDegrees : public cut::CutProblem {
 public:
  CutWithDegrees() : CutProblem("cut-with-degrees", false) {}

  Encoding encoding(Objective objective) const override {
    return with_move_features(
        CutProblem::encoding(objective), {"degree"},
        [](const Node& node, std::span<const Move> moves, std::span<float> rows) {
          const Graph& graph = static_cast<const Model&>(node.space).graph();
          for (int m = 0; m < length(moves); ++m) {
            rows[m] = static_cast<float>(graph.degree(moves[m].variable)) / 8;
          }
        });
  }
};

}  // namespace

TEST_CASE("an added feature leaves a shipped policy's Q as it was") {
  const CutWithDegrees extended;
  const auto stock = cut::max_cut_problem();
  const Policy shipped = *stock->policy(Objective::quality);
  Random random(1, Stream::test);
  const auto instance = stock->generate("er:n=20,p=0.3", random);

  const auto model = instance->model({});
  REQUIRE(model->status() != Gecode::SS_FAILED);
  const auto scores = [&](const Problem& problem) {
    Ranking ranking;
    network_scorer(problem.encoding(Objective::quality), shipped)(model->subproblem().node(),
                                                                  ranking);
    return ranking.scores;
  };
  CHECK(scores(extended).size() > 1);
  CHECK(scores(extended) == scores(*stock));
  CHECK(embed(extended, *instance, shipped).csv(instance->facts) ==
        embed(*stock, *instance, shipped).csv(instance->facts));
}

TEST_CASE("fine-tuning a shipped policy learns weights for an added feature") {
  const CutWithDegrees problem;
  const TemporaryDirectory directory;
  TrainOptions options;
  options.family = "er:n=16,p=0.4";
  options.output = directory / "policy";
  options.from_shipped = true;
  options.updates = 20;
  options.validation = 4;
  options.threads = 1;
  train(problem, options);

  const Policy tuned = Policy::load(options.output);
  CHECK(tuned.schema == problem.encoding(Objective::quality).schema);
  const Shape& shape = tuned.weights.shape;
  const auto added_row =
      std::span(tuned.weights.values).subspan(Layout(shape).output - shape.width, shape.width);
  CHECK(std::ranges::any_of(added_row, [](float weight) { return weight != 0; }));
  check_refused(
      [&] { network_scorer(cut::max_cut_problem()->encoding(Objective::quality), tuned); },
      "needs the feature 'degree'");
}

}  // namespace graft::test
