#include <cmath>

#include "graft/evaluation/best_values.hpp"
#include "graft/evaluation/report.hpp"
#include "graft/evaluation/summary.hpp"
#include "graft/evaluation/trial_file.hpp"
#include "support/support.hpp"

namespace graft::test {
namespace {

/// A run that a limit ends, unless `status` is a proof.
Result make_result(std::vector<Improvement> improvements, double seconds,
                   Status status = Status::feasible) {
  Result result;
  result.status = status;
  result.limited = !is_finished(result);
  if (!improvements.empty()) result.objective = improvements.back().objective;
  result.improvements = std::move(improvements);
  result.seconds = seconds;
  return result;
}

/// A run that finds its only solution halfway.
Trial make_trial(int instance, const std::string& brancher, double objective, double seconds,
                 bool is_proved) {
  return {std::to_string(instance), brancher, false,
          make_result({{seconds / 2, objective}}, seconds,
                      is_proved ? Status::optimal : Status::feasible)};
}

std::string get_cell(const std::vector<Trial>& trials, int row, const std::string& header) {
  const Grid table = make_summary_table(Evaluator(trials));
  return table.rows.at(row).at(std::ranges::find(table.headers, header) - table.headers.begin());
}

}  // namespace

TEST_CASE("the gap is relative to the larger magnitude, and 100% without a solution") {
  CHECK(primal_gap(15, 10) == doctest::Approx(1.0 / 3));
  CHECK(primal_gap(10, 15) == doctest::Approx(1.0 / 3));
  CHECK(primal_gap(-0.2, -0.4) == doctest::Approx(0.5));
  CHECK(primal_gap(0.0, 0.0) == 0);
  CHECK(primal_gap(0.1 + 0.2, 0.3) == 0);
  CHECK(primal_gap(5, -5) == 1);
  CHECK(primal_gap(std::nullopt, 3) == 1);
  CHECK(primal_gap(std::nullopt, std::nullopt) == 1);
}

TEST_CASE("the primal integral is the mean gap up to the horizon") {
  const Result result = make_result({{1, 20}, {3, 10}}, 4);
  CHECK(primal_integral(result, 10, 4) == doctest::Approx((1 + (2 * 0.5)) / 4));
  CHECK(primal_integral(result, 10, 2) == doctest::Approx(0.75));
  CHECK(primal_integral(result, 5, 8) == doctest::Approx((1 + (2 * 0.75) + (5 * 0.5)) / 8));
  CHECK(primal_integral(make_result({}, 4, Status::unknown), std::nullopt, 4) == 1);
  CHECK(primal_integral(make_result({}, 1, Status::infeasible), std::nullopt, 4) == 0.25);
}

TEST_CASE("the speed-up compares the times to the worse final objective") {
  const Result fast = make_result({{0.01, 30}, {1, 20}, {9, 10}}, 10);
  const Result slow = make_result({{2, 30}, {8, 20}}, 10);
  CHECK(speed_up(fast, slow, false, 10) == doctest::Approx(8));
  CHECK(speed_up(slow, fast, false, 10) == doctest::Approx(0.125));
  CHECK(speed_up(fast, make_result({}, 10, Status::unknown), false, 10) == doctest::Approx(200));
  CHECK(speed_up(make_result({{1, 5}, {2, 9}}, 10), make_result({{3, 5}}, 10), true, 10) ==
        doctest::Approx(3));
  const std::vector<Trial> trials{{"1", "slow", false, slow},
                                  {"1", "fast", false, fast},
                                  {"2", "slow", false, slow},
                                  {"2", "fast", false, make_result({{4, 20}}, 10)}};
  CHECK(get_cell(trials, 1, "speed-up") == "4.00x");
}

TEST_CASE("the summary counts proofs, time-outs, losses and missing solutions") {
  std::vector<Trial> trials{make_trial(1, "a", 10, 1, true),
                            make_trial(1, "b", 11, 8, false),
                            make_trial(2, "a", 20, 4, true),
                            {"2", "b", false, make_result({}, 8, Status::unknown)}};
  for (Trial& trial : trials) trial.result.network_seconds = trial.result.seconds / 4;
  const Grid table = make_summary_table(Evaluator(trials));
  CHECK(table.rows.at(0) == std::vector<std::string>{"a", "15", "1.0000", "0", "2/2", "2", "0", "1",
                                                     "2", "1.00x", "25%", "15.62%", "0.000%",
                                                     "1.00x"});
  CHECK(table.rows.at(1) == std::vector<std::string>{"b", "11", "1.1000", "2", "1/2", "0", "2", "1",
                                                     "8", "4.00x", "25%", "77.27%", "54.545%",
                                                     "0.18x"});
}

TEST_CASE("an instance that no run solves has a gap of 100%") {
  const std::vector<Trial> trials{{"1", "a", false, make_result({}, 1, Status::unknown)},
                                  {"1", "b", false, make_result({}, 2, Status::unknown)}};
  CHECK(get_cell(trials, 0, "gap-over-time") == "100.00%");
  CHECK(get_cell(trials, 1, "gap") == "100.000%");
  CHECK(describe_winner(Evaluator(trials)).contains("nothing was solved"));
}

TEST_CASE("proofs are paired by time, with Student's interval") {
  std::vector<Trial> trials;
  for (int i = 1; i <= 3; ++i) {
    trials.push_back(make_trial(i, "slow", 5, i * std::exp(1 + (0.1 * i)), true));
    trials.push_back(make_trial(i, "fast", 5, i, true));
  }
  const auto compare_times = [&] {
    return Evaluator(trials).compare("slow", "fast", Measure::log_time);
  };
  const double expected_margin = 4.302653 * 0.1 / std::sqrt(3);
  CHECK(compare_times().mean == doctest::Approx(1.2));
  CHECK(compare_times().margin == doctest::Approx(expected_margin));
  CHECK(describe_winner(Evaluator(trials))
            .starts_with("fast wins: it is 3.32 times as fast as slow"));

  SUBCASE("seeds of one instance are not independent evidence") {
    for (const Trial& trial : std::vector(trials)) trials.emplace_back(trial).seed = 2;
    CHECK(compare_times().margin == doctest::Approx(expected_margin));
  }
  SUBCASE("a run that a limit cut short never beats a proof, in the table or the conclusion") {
    trials[0] = make_trial(1, "slow", 5, 0.01, false);
    CHECK(compare_times().negative_count == 0);
    CHECK(describe_winner(Evaluator(trials)).starts_with("No clear winner: fast is 2.30 times"));
    CHECK(get_cell(trials, 1, "time") == "0.43x");
  }
  SUBCASE("an instance that only some branchers ran is in neither") {
    trials.push_back(make_trial(4, "fast", 5, 1e6, true));
    CHECK(describe_winner(Evaluator(trials)).starts_with("fast wins: it is 3.32 times"));
    CHECK(get_cell(trials, 1, "time") == "0.30x");
  }
}

TEST_CASE("without proofs the gap decides, against a listed value if that is better") {
  std::vector<Trial> trials{make_trial(1, "a", 125, 1, false), make_trial(1, "b", 110, 1, false)};
  trials[0].listed = 100;
  CHECK(describe_winner(Evaluator(trials)) ==
        "No clear winner: b is 10.9 percentage points ahead of a, the next best, by gap: 9.091% "
        "against 20.000%. One instance gives no confidence interval.");
  trials[0].result = trials[1].result;
  CHECK(describe_winner(Evaluator(trials)) == "No winner: a and b are level on every instance.");
}

TEST_CASE("equal final gaps are separated by the primal integral, also beside a worse brancher") {
  const Evaluator evaluator({{"1", "late", false, make_result({{0.9, 5}}, 1)},
                             {"1", "early", false, make_result({{0.1, 5}}, 1)},
                             {"1", "worse", false, make_result({{0.5, 6}}, 1)}});
  CHECK(describe_winner(evaluator).contains(
      "early is 80 percentage points ahead of late, the next best, by gap over time"));
}

TEST_CASE("the conclusion names a measure by which the winner is behind") {
  const Evaluator evaluator({make_trial(1, "a", 5, 1, true), make_trial(1, "b", 5, 9, true),
                             make_trial(2, "a", 8, 9, false), make_trial(2, "b", 4, 9, false)});
  CHECK(describe_winner(evaluator).contains("a is 3.00 times as fast as b"));
  CHECK(describe_winner(evaluator).contains("By gap, b is ahead: 0.000% against 25.000%."));
}

TEST_CASE("dives with different objectives rank by gap, in whichever order they ran") {
  std::vector<Trial> dives{make_trial(1, "rule", 10, 2, false), make_trial(1, "afc", 11, 1, false)};
  for (Trial& dive : dives) dive.result.limited = false;
  CHECK(BrancherRanking(Evaluator(dives)).branchers[0] == "rule");
  std::ranges::reverse(dives);
  CHECK(BrancherRanking(Evaluator(dives)).branchers[0] == "rule");
}

TEST_CASE("a trial file round-trips, also compressed, and merges only with the same settings") {
  const TemporaryDirectory directory;
  TrialFile file{"tsp, 2 s", {make_trial(1, "=a", 10, 1, true), make_trial(1, "b", 11, 8, false)}};
  CHECK(file.to_csv().contains("\n1,\"'=a\",optimal"));
  const TrialFile reread = TrialFile::read(directory.file("a.csv.gz", file.to_csv()));
  CHECK(reread.to_csv() == file.to_csv());
  file.merge(reread, "a.csv");
  CHECK(file.trials.size() == 2);
  check_refused([&] { file.merge({"tsp, 3 s", reread.trials}, "b.csv"); },
                "b.csv was run with other settings");
}

TEST_CASE("a report of a thousand runs is small") {
  std::vector<Trial> trials(1000);
  for (int i = 0; i < length(trials); ++i)
    trials[i] = make_trial(i / 10, std::to_string(i % 10), 100 + (i % 7), 1 + i, i % 3 > 0);
  CHECK(render_comparison_report(Evaluator(trials), "").size() < 1'000'000);
}

TEST_CASE("best values are found by file name, however the table is typed") {
  const TemporaryDirectory directory;
  for (const char* text :
       {"a.col,7\nb,8.5\n", "Best values\nName;Best\n\nA.COL;7\nb;8,5\n",
        "file\tproblem\tvalue\nx/a.col\tclique\t7\nx/a.col\ttsp\t1\nb\tclique\t8.5"}) {
    const BestValues best(directory.file("best.csv", text), "clique");
    CHECK(best.find("data/x/a.col") == 7);
    CHECK(best.find("b.tsp.gz") == 8.5);
    CHECK_FALSE(best.find("ab.col"));
  }
  const BestValues twice(directory.file("best.csv", "x/a,1\ny/a,2\n"), "clique");
  CHECK(twice.find("data/y/a") == 2);
  check_refused([&] { twice.find("a"); }, "different values");
  check_refused([&] { BestValues(directory.file("best.csv", "a,1\nb,many\n"), "tsp"); }, "line 2");
}

}  // namespace graft::test
