// The programs, run as a user's script would run them.

#include "graft/network/search_policy.hpp"
#include "support/shell.hpp"

namespace graft::test {

TEST_CASE("solve prints one JSON object, in the file's names") {
  const TemporaryDirectory directory;
  directory.file("a.csv", "source,target\nAnn Lee,Bo\nAnn Lee,Cy\nDi,Di\n");
  const ProcessResult run =
      run_shell(directory, "graft solve vertex-cover a.csv --json -o cover.txt");
  REQUIRE(run.status == 0);
  const nlohmann::json json = run.json();
  CHECK(json["status"] == "optimal");
  CHECK(json["objective"] == 2);
  CHECK(json["bound"] == 2);
  CHECK(json["solution"] == nlohmann::json::array({"Ann Lee", "Di"}));
  CHECK(json["vertices"] == 4);
  CHECK(json["edges"] == 2);
  for (const char* key : {"seconds", "first_objective", "first_seconds", "nodes", "failures",
                          "network_calls", "network_seconds"}) {
    CHECK(json[key].is_number());
  }
  CHECK(json["subsolvers"][0]["name"] == "greedy");
  CHECK(json["subsolvers"][0]["improvements"] == 1);
  CHECK(json["subsolvers"][0]["seconds"].is_number());
  CHECK(run.has_error_text("1 vertex has a self loop"));
  CHECK(read_file(directory / "cover.txt") == "Ann Lee\nDi\n");
}

TEST_CASE("colourings and tours have their own forms") {
  const TemporaryDirectory directory;
  directory.file("a.edges", "a b\n");
  const nlohmann::json colours =
      run_shell(directory, "graft solve coloring a.edges --json").json()["solution"];
  CHECK(colours["a"] != colours["b"]);
  directory.file("a.csv", "0,0\n0,1\n1,1\n1,0\n");
  CHECK(run_shell(directory, "graft solve tsp a.csv --json -o a.tour").json()["solution"] ==
        nlohmann::json::array({1, 2, 3, 4}));
  CHECK(read_file(directory / "a.tour")
            .ends_with("DIMENSION : 4\nTOUR_SECTION\n1\n2\n3\n4\n-1\nEOF\n"));
}

TEST_CASE("bad usage and bad input end with status 2 and the cause") {
  const TemporaryDirectory directory;
  directory.file("a.col", "p edge 2 1\ne 1 2\n");
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "subcommand"},
           {"solve cover a.col", "known: vertex-cover"},
           {"solve clique missing.col", "cannot read missing.col"},
           {"solve clique a.col --search deep", "--search"},
           {"solve clique a.col --time-limit -1", "--time-limit"},
           {"solve clique a.col --time-limit nan", "--time-limit"},
           {"solve clique a.col --format xls", "known: dimacs"},
           {"solve clique a.col --policy a.col", "not a safetensors file"},
           {"solve clique a.col -o no/such", "cannot write"},
           {"solve clique a.col -o a.col", "would overwrite"},
           {"compare clique", "either instance files or --family"},
           {"train clique -o p", "--family"},
           {"train clique --family er:n=30 -o no/such", "cannot write"},
           {"train clique --family er:n=30 --width 5 -o p", "width is 5"}}) {
    const ProcessResult run = run_shell(directory, "graft " + arguments);
    INFO(arguments, ": ", run.err);
    CHECK(run.status == 2);
    CHECK(run.has_error_text(cause));
    CHECK(run.out.empty());
  }
}

TEST_CASE("generate, train, solve and compare work together") {
  const TemporaryDirectory directory;
  const ProcessResult run = run_shell(
      directory,
      "graft generate vertex-cover --family er:n=40,p=0.2 --count 6 -o graphs &&"
      "graft train vertex-cover --instances graphs --updates 30 -o my.policy &&"
      "graft compare vertex-cover graphs/* --policy my.policy --branchers learned,afc --csv c.csv");
  INFO(run.err);
  REQUIRE(run.status == 0);
  CHECK(run.has_error_text("On 1 held-out instances"));
  CHECK(run.out.find("6/6") != std::string::npos);
  CHECK(std::ranges::count(read_file(directory / "c.csv"), '\n') == 13);
}

TEST_CASE("fine-tuning starts from a policy, and says so when the result is no better") {
  const TemporaryDirectory directory;
  const ProcessResult tuned = run_shell(
      directory, "graft train max-cut --family er:n=30,p=0.3 --from shipped --updates 5 -o a");
  CHECK(tuned.has_error_text("is better than Gecode's best brancher"));
  const ProcessResult poor = run_shell(
      directory,
      "graft train coloring --family er:n=40,p=0.5 --seed 2 --updates 1 --learning-rate 1e-9 -o b");
  CHECK(poor.has_error_text("is WORSE than Gecode's best brancher"));
  CHECK(run_shell(directory, "graft train coloring --family er:n=30 --from a -o c")
            .has_error_text("trained for the encoding 'sides'"));
}

TEST_CASE("shards merge into the whole comparison, and a comparison resumes") {
  const TemporaryDirectory directory;
  const std::string compare =
      "graft compare clique --family er:n=30,p=0.5 --branchers rule,afc --search bab ";
  const auto read_deterministic_columns = [&](const std::string& file) {
    return run_shell(directory, "sed 's/^\"[^\"]*#//' " + file + " | cut -d, -f1-6,10 | sort").out;
  };
  REQUIRE(
      run_shell(directory,
                compare + "--count 5 --csv whole.csv && " + compare +
                    "--count 5 --shard 1/2 --csv 1.csv && " + compare +
                    "--count 5 --shard 2/2 --csv 2.csv && graft merge 1.csv 2.csv --csv both.csv")
          .status == 0);
  CHECK(std::ranges::count(read_deterministic_columns("whole.csv"), '\n') == 11);
  CHECK(read_deterministic_columns("both.csv") == read_deterministic_columns("whole.csv"));

  const std::string shard_rows = read_file(directory / "1.csv");
  REQUIRE(run_shell(directory, compare + "--count 5 --resume --csv 1.csv").status == 0);
  CHECK(read_file(directory / "1.csv").starts_with(shard_rows));
  CHECK(read_deterministic_columns("1.csv") == read_deterministic_columns("whole.csv"));
  CHECK(run_shell(directory, compare + "--count 5 --resume --seed 2 --csv 1.csv")
            .has_error_text("other settings"));
  CHECK(run_shell(directory, compare + "--shard 3/2 --csv 3.csv").has_error_text("I from 1 to N"));
}

TEST_CASE("a released result file resumes without a new run, also uncompressed under a .gz name") {
  const TemporaryDirectory directory;
  const std::string original = read_file(GRAFT_SOURCE "/tests/train/released/results.csv");
  run_successfully(
      directory,
      "cp $SOURCE/tests/train/released/results.csv r.csv.gz && graft compare vertex-cover "
      "--family er:n=60,p=0.2 --count 3 --branchers rule,afc --search bab --brancher-only "
      "--node-limit 100 --csv r.csv.gz --resume && graft merge r.csv.gz --csv merged.csv");
  CHECK(run_successfully(directory, "gzip -dc r.csv.gz").out == original);
  CHECK(read_file(directory / "merged.csv") == original);
}

TEST_CASE("compare says so if nothing was solved") {
  const ProcessResult run = run_successfully(
      TemporaryDirectory(),
      "graft compare $SOURCE/tests/faults/pigeons.mzn -D n=14 --node-limit 200 --time-limit 0 "
      "| awk 'NR > 1 { print $12 }' | uniq");
  CHECK(run.out == "100.00%\n");
  CHECK(run.has_error_text("nothing was solved"));
}

TEST_CASE("a shard without instances succeeds and merges, also for a MiniZinc model") {
  const TemporaryDirectory directory;
  run_successfully(directory, "$SOURCE/models/minizinc/generate.py vertex_cover 10 data --count 1");
  const std::string compare =
      "graft compare $SOURCE/models/minizinc/vertex_cover.mzn data/* --branchers learned --resume ";
  run_successfully(directory, compare + "--shard 1/2 --csv 1.csv");
  CHECK(run_successfully(directory, compare + "--shard 2/2 --csv 2.csv --report 2.html")
            .has_error_text("has none"));
  run_successfully(directory, "graft merge 2.csv --report none.html");
  CHECK(run_successfully(directory,
                         "graft merge 2.csv 1.csv 2.csv --csv all.csv && cmp all.csv 1.csv")
            .has_output_text("1/1"));
}

TEST_CASE("a comparison counts a repeated instance once, and none that its policy has seen") {
  const TemporaryDirectory directory;
  const std::string compare = "graft compare vertex-cover --branchers learned,rule --search dive ";
  const ProcessResult same =
      run_successfully(directory, compare + "--family lattice:side=3 --count 4");
  CHECK(same.has_output_text(" 1/1 "));
  CHECK(same.has_error_text("3 of the 4 instances repeat another"));

  // Of these five lattices three train, one validates and one is held out.
  const std::string lattices = "--family lattice:side=5-9,dim=2 --no-reductions ";
  run_successfully(directory, "graft train vertex-cover --updates 1 --batch 1 -o p " + lattices);
  const ProcessResult unseen =
      run_successfully(directory, compare + "--policy p --count 40 " + lattices);
  CHECK(unseen.has_output_text(" 1/1 "));
  CHECK(unseen.has_error_text("trained or validated on them"));
}

TEST_CASE("training does not resume once its MiniZinc model has changed") {
  const TemporaryDirectory directory;
  const std::string train = "graft train m.mzn --instances data --batch 1 -o p --resume --updates ";
  run_successfully(directory,
                   "$SOURCE/models/minizinc/generate.py multi_knapsack 12 data --count 2 && "
                   "cp $SOURCE/models/minizinc/multi_knapsack.mzn m.mzn && " +
                       train + "1");
  CHECK(run_shell(directory, "sed -i s/maximize/minimize/ m.mzn && " + train + "2")
            .has_error_text("cannot resume"));
}

#ifdef GRAFT_MPIEXEC
const std::string two_ranks =
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 " GRAFT_MPIEXEC
    " --oversubscribe --mca btl self,vader -n 2 ";

TEST_CASE("two ranks train the whole search, and resume it") {
  const TemporaryDirectory directory;
  const std::string train = two_ranks +
                            "graft train $SOURCE/tests/train/released/knapsack.mzn --instances "
                            "$SOURCE/tests/train/released/data --time-limit 0.02 -o p --minutes ";
  const ProcessResult run = run_successfully(directory, train + "0.05");
  CHECK(run.has_error_text("training the region network"));
  CHECK(run.has_error_text("done:"));
  CHECK(run.err.find("done:") == run.err.rfind("done:"));
  CHECK(Policy::load(directory / "p.checkpoint").search->priors[Priors::repair].size() > 1);
  // With no time left, each rank still makes one validation run.
  const ProcessResult resumed = run_successfully(directory, train + "0.01 --resume");
  CHECK_MESSAGE(resumed.has_error_text("done: in 2 validation runs"), resumed.err);
}

TEST_CASE("two ranks train one network") {
  const TemporaryDirectory directory;
  const std::string train =
      "graft train vertex-cover --family er:n=40,p=0.2 --updates 200 --seed 2 -o ";
  const ProcessResult run = run_shell(directory, two_ranks + train + "both");
  INFO(run.err);
  REQUIRE(run.status == 0);
  CHECK(run.has_error_text("done:"));
  CHECK(run.err.find("done:") == run.err.rfind("done:"));
  CHECK(run.has_error_text("is better than Gecode's best brancher"));
  // The first rank alone needs 800 samples for its 200 updates; the log counts both ranks'.
  CHECK(std::stoi(run_shell(directory, "tail -n 1 both.log.csv | cut -d, -f3").out) > 1000);
}
#endif

TEST_CASE("Ctrl-C prints the best solution so far") {
  const TemporaryDirectory directory;
  const ProcessResult run =
      run_shell(directory,
                "graft generate vertex-cover --family er:n=400,p=0.1 --count 1 -o g && timeout "
                "--preserve-status -s INT 2 graft solve vertex-cover g/* --time-limit 0 --json");
  REQUIRE(run.status == 0);
  CHECK(run.json()["status"] == "feasible");
  CHECK(run.json()["solution"].size() == run.json()["objective"]);
}

TEST_CASE("the README's example works") {
  const std::string readme = read_file(GRAFT_SOURCE "/README.md");
  const std::size_t start = readme.find("./run solve ") + 5;
  const std::string arguments = readme.substr(start, readme.find('\n', start) - start);
  const ProcessResult run =
      run_shell(TemporaryDirectory(), "cd '" GRAFT_SOURCE "' && graft" + arguments);
  CHECK(run.status == 0);
  CHECK(run.out.starts_with("status     optimal"));
}

}  // namespace graft::test
