// Training the whole search on an unchanged model, as users start it.

#include <filesystem>
#include <format>

#include "graft/network/search_policy.hpp"
#include "support/shell.hpp"

namespace graft::test {
namespace {

/// A directory with the example models, and data files for one of them in data/.
struct Examples : TemporaryDirectory {
  Examples(const std::string& model, int size, int count) {
    run_successfully(*this, std::format("cp $SOURCE/models/minizinc/*.mzn . && "
                                        "$SOURCE/models/minizinc/generate.py {} {} data --count {}",
                                        model, size, count));
  }
};

}  // namespace

TEST_CASE("five files train a policy that every command takes, and that knows its model") {
  const Examples directory("tour", 12, 5);
  const ProcessResult trained = run_successfully(
      directory, "graft train tour.mzn --instances data --minutes 0.06 -o p --report curve.html");
  for (const char* part : {"\nrule ", "\nas-written ", "\ngeneral policy ", "too few to tell"})
    CHECK_MESSAGE(trained.has_error_text(part), trained.err);
  REQUIRE(Policy::load(directory / "p").search);
  CHECK(Policy::load(directory / "p.checkpoint").search->values);
  CHECK(read_file(directory / "curve.html").contains("gap times time"));
  CHECK(run_shell(directory, "graft solve tour.mzn data/*1.dzn -o p.log.csv")
            .has_error_text("would overwrite a training log"));

  const ProcessResult same =
      run_successfully(directory, "graft solve tour.mzn data/*1.dzn --policy p --json");
  CHECK(same.err.empty());
  CHECK(same.json()["status"] == "optimal");
  CHECK(same.json()["objective"] ==
        run_successfully(directory, "graft solve tour.mzn data/*1.dzn --search as-written --json")
            .json()["objective"]);
  CHECK_FALSE(run_successfully(directory, "minizinc --solver graft --policy p tour.mzn data/*1.dzn")
                  .has_error_text("another model"));
  for (const char* command : {"graft solve", "graft compare", "minizinc --solver graft"}) {
    const std::string limit = command[0] == 'g' ? "--time-limit 0.02" : "-t 500";
    CHECK(run_successfully(directory, std::format("{} repair_round.mzn data/*1.dzn --policy p {}",
                                                  command, limit))
              .has_error_text("trained on another model, it seems: this one has no array next"));
  }

  const ProcessResult explained = run_successfully(
      directory, "graft explain tour.mzn data/*[12].dzn --policy p --time-limit 0.05");
  for (const char* part : {"is high if", "\nnext ", "what is freed"})
    CHECK_MESSAGE(explained.has_output_text(part), explained.out);
}

TEST_CASE("a puzzle whose dives fail trains, resumes, and is judged by time") {
  const Examples directory("tiles", 4, 5);
  const std::string train = "graft train tiles.mzn --instances data --time-limit 0.05 -o p ";
  run_successfully(directory, train + "--minutes 0.02");
  const ProcessResult resumed = run_successfully(directory, train + "--minutes 0.1 --resume");
  for (const char* part : {"resuming after", "the measure is the time to finish", "\nrule "})
    CHECK_MESSAGE(resumed.has_error_text(part), resumed.err);
  CHECK_FALSE(std::filesystem::exists(directory / "p.previous"));
  CHECK(run_successfully(directory, "graft solve tiles.mzn data/*4.dzn --policy p --json")
            .json()["status"] == "optimal");
}

TEST_CASE("a released search policy gives the same Q, and an interrupted training keeps it") {
  const TemporaryDirectory directory;
  run_successfully(directory, "cp -r $SOURCE/tests/train/released/* .");
  const auto get_first_q = [&](const std::string& objective) {
    return std::stod(
        run_successfully(directory,
                         "graft embed knapsack.mzn data/1.dzn --policy search.policy --objective " +
                             objective + " | sed -n 2p | cut -d, -f2")
            .out);
  };
  CHECK(get_first_q("quality") == doctest::Approx(-31.999086).epsilon(1e-6));
  CHECK(get_first_q("proof") == doctest::Approx(-30.006826).epsilon(1e-6));

  const std::string policy = read_file(directory / "search.policy");
  const std::string checkpoint = read_file(directory / "search.policy.checkpoint");
  const std::string train =
      "graft train knapsack.mzn --instances data --time-limit 0.05 -o search.policy ";
  // The backup appears when the first stage saves its checkpoint.
  const ProcessResult interrupted = run_successfully(
      directory, train +
                     "--minutes 0.2 & for i in $(seq 1200); do test -e "
                     "search.policy.previous && break; sleep 0.05; done; kill $!; wait $!");
  CHECK_MESSAGE(interrupted.has_error_text("search.policy was not written"), interrupted.err);
  CHECK(read_file(directory / "search.policy") == policy);
  CHECK(read_file(directory / "search.policy.previous.checkpoint") == checkpoint);

  CHECK(run_successfully(directory, train + "--minutes 0.001 --resume")
            .has_error_text("done: in 1 validation runs"));
  CHECK(read_file(directory / "search.policy") != policy);
  CHECK(read_file(directory / "search.policy.previous.checkpoint") == checkpoint);
}

TEST_CASE("a released checkpoint of the whole search resumes") {
  const TemporaryDirectory directory;
  const ProcessResult run = run_successfully(
      directory,
      "cp -r $SOURCE/tests/train/released/* . && graft train knapsack.mzn --instances data "
      "--time-limit 0.02 --minutes 0.01 --resume -o search.policy");
  CHECK(run.has_error_text("resuming after 16 s"));
  CHECK(Policy::load(directory / "search.policy.checkpoint").search->priors ==
        Policy::load(GRAFT_SOURCE "/tests/train/released/search.policy.checkpoint").search->priors);
}

TEST_CASE("every kind of training names an unsatisfiable file, in whichever set it is") {
  const TemporaryDirectory directory;
  run_successfully(
      directory,
      "cp -r $SOURCE/tests/train/released/* . && rm data/[45].dzn && "
      "echo 'constraint sum(take) > 3;' >>knapsack.mzn && for n in 1 2; do "
      "echo \"n=$n; profit=[1|i in 1..n]; weight=array2d(1..3,1..n,[1|i in 1..3*n]);\" "
      ">data/small$n.dzn; done");
  for (const std::string limit : {"--minutes 0.02", "--updates 1 --batch 1"}) {
    const ProcessResult run =
        run_successfully(directory, "graft train knapsack.mzn --instances data -o p " + limit);
    CHECK_MESSAGE(run.has_error_text("data/small1.dzn is unsatisfiable"), run.err);
    CHECK_MESSAGE(run.has_error_text("data/small2.dzn is unsatisfiable"), run.err);
    CHECK_FALSE(run.has_error_text("data/1.dzn"));
  }
}

TEST_CASE("the checkpoint of a single network resumes as one") {
  const Examples directory("multi_knapsack", 15, 4);
  const std::string train = "graft train multi_knapsack.mzn --instances data -o p ";
  run_successfully(directory, train + "--updates 3");
  CHECK(run_successfully(directory, train + "--minutes 0.04 --resume")
            .has_error_text("and 3 updates"));
  CHECK_FALSE(Policy::load(directory / "p").search);
}

TEST_CASE("a dive that is too long for a full pass at every node still starts tasks early") {
  const Examples directory("job_shop", 18, 1);
  const auto makespan = [&](const std::string& brancher) -> double {
    return run_successfully(
               directory,
               "graft solve job_shop.mzn data/* --search dive --json --brancher " + brancher)
        .json()["objective"];
  };
  CHECK(makespan("learned") < 1.5 * makespan("rule"));
}

TEST_CASE("on each example, the general policy proves the optimum of the model's own search") {
  for (const char* model :
       {"agents", "assembly_line", "buffers", "job_shop", "courier", "crews", "depots", "exams",
        "flow_line", "guards", "lorries", "offices", "open_shop", "repair_round", "roster", "strip",
        "tardiness", "tiles", "tour"}) {
    INFO(model);
    const std::string_view name = model;
    const Examples directory(model, name.ends_with("_shop") || name == "roster" ? 2 : 5, 1);
    const ProcessResult run = run_successfully(
        directory, std::format("graft compare {}.mzn data/* --branchers learned,as-written "
                               "--csv c >table && sed 1d c | cut -d, -f3,5 | uniq",
                               model));
    CHECK(std::ranges::count(run.out, '\n') == 1);
    CHECK((run.has_output_text("optimal") || run.has_output_text("infeasible")));
  }
}

}  // namespace graft::test
