// Kills, full disks, closed pipes and oversized input lose nothing.

#include <format>

#include "graft/base/output_lock.hpp"
#include "graft/base/random.hpp"
#include "graft/network/policy.hpp"
#include "support/shell.hpp"

namespace graft::test {
namespace {

const std::string training =
    "graft train vertex-cover --family er:n=40,p=0.2 --validation 20 -o p ";
const std::string instance = " vertex-cover $SOURCE/instances/random-90.dimacs ";

}  // namespace

TEST_CASE("training that is killed at random moments leaves whole files, and resumes") {
  const TemporaryDirectory directory;
  run_successfully(directory, training + "--updates 20");
  const std::string earlier = read_file(directory / "p");
  const std::string command = training + "--updates 3000 ";
  run_shell(directory,
            command +
                "& for i in $(seq 600); do cmp -s p p.previous || test ! -e p.previous || "
                "break; sleep 0.05; done; kill -9 $!");
  CHECK(read_file(directory / "p.previous") == earlier);
  Random random(1, Stream::test);
  double updates = 0;
  for (int kill = 0; kill < 4; ++kill) {
    run_shell(directory, std::format("timeout --foreground -s KILL {:.3f} {} --resume",
                                     0.6 + random.draw_uniform_real(), command));
    CHECK_NOTHROW(Policy::load(directory / "p"));
    const double saved = TensorFile::parse(read_file(directory / "p.checkpoint")).number("updates");
    CHECK(saved >= std::exchange(updates, saved));
  }
  CHECK(run_successfully(directory, command + "--resume").has_error_text("resuming after"));
  CHECK(read_file(directory / "p.previous") == earlier);
}

TEST_CASE("a write that fails for lack of space keeps the earlier file") {
  const TemporaryDirectory directory;
  run_successfully(directory, training + "--updates 20 && seq 2000 >page");
  for (const std::string& command :
       {training + "--updates 20", training + "--updates 40 --resume",
        "graft embed" + instance + "-o page", "graft solve" + instance + "--draw page",
        "graft compare" + instance + "--csv page", "graft compare" + instance + "--report page"}) {
    INFO(command);
    const std::string before = run_successfully(directory, "cksum p*").out;
    const ProcessResult run = run_shell(
        directory, "(ulimit -f 2; " + command + " >/dev/null; echo status $?) 2>&1 | cat");
    CHECK(run.has_output_text("cannot write"));
    CHECK(run.has_output_text("status 1"));
    CHECK(run_successfully(directory, "cksum p*").out == before);
  }
}

TEST_CASE("a limit on file sizes does not truncate a model's FlatZinc") {
  const TemporaryDirectory directory;
  const std::string model = " $SOURCE/tests/faults/pigeons.mzn -D n=30 --time-limit 0.01 ";
  CHECK(run_successfully(directory, "(ulimit -f 2; graft solve" + model + ") 2>&1 | cat")
            .has_output_text("status     unknown"));
  // For another solver, MiniZinc needs a temporary file.
  CHECK(run_successfully(directory, "(ulimit -f 2; TMPDIR=$PWD graft compare" + model +
                                        "--branchers rule --solvers graft) 2>&1 | cat")
            .has_output_text("cannot write the temporary FlatZinc"));
}

TEST_CASE("a closed or full standard output costs no file") {
  const TemporaryDirectory directory;
  for (const char* sink : {">/dev/full", ">&-", "| true"}) {
    run_shell(directory,
              std::format("rm -f a b; graft solve {0} -o a {1}; graft compare {0} --csv b {1}",
                          instance, sink));
    CHECK(run_successfully(directory, "test $(wc -l <a) -gt 40 && wc -l <b").out == "12\n");
  }
  CHECK(run_shell(directory, "graft solve" + instance + ">/dev/full").status == 1);
}

TEST_CASE("an output that cannot be written is refused before the work") {
  const TemporaryDirectory directory;
  const std::string unbounded_run = " clique --family er:n=900,p=0.9 --time-limit 0 ";
  for (const std::string& command :
       {"compare" + unbounded_run + "--csv no/such", "compare" + unbounded_run + "--report no/such",
        "compare" + unbounded_run + "--csv a --report ./a",
        "explain" + unbounded_run + "-o no/such", "explain" + unbounded_run + "--report .",
        "solve" + instance + "--draw no/such",
        std::string("train clique --family er:n=50 -o p --report no/such")}) {
    INFO(command);
    const ProcessResult run = run_shell(directory, "timeout 60 graft " + command);
    CHECK(run.status == 2);
    CHECK((run.has_error_text("cannot write") || run.has_error_text("would overwrite")));
  }
}

TEST_CASE("no output replaces a policy, a log, results or a model by something else") {
  const TemporaryDirectory directory;
  const std::string compare = "compare" + instance + "--branchers rule --search dive ";
  run_successfully(
      directory,
      "cp $SOURCE/tests/train/version-1.checkpoint p && echo 'solve satisfy;' >m.mzn && "
      "echo seconds,updates,samples,validation >p.log.csv && "
      "echo seconds,validation,rule,measure,better >s.log.csv && graft " +
          compare + "--csv r.csv");
  const std::string before = run_successfully(directory, "cksum *").out;
  for (const std::string& command : std::vector<std::string>{
           "solve" + instance + "-o p", "solve" + instance + "-o s.log.csv",
           "embed" + instance + "-o r.csv", "explain" + instance + "-o p",
           compare + "--csv p.log.csv", compare + "--report r.csv", compare + "--report m.mzn",
           "merge r.csv --csv p", "merge r.csv --csv a --report a", "curves p --report p.log.csv",
           "train clique --family er:n=30 -o r.csv",
           "train clique --family er:n=30 -o q --report q.checkpoint"}) {
    INFO(command);
    const ProcessResult run = run_shell(directory, "graft " + command);
    CHECK(run.status == 2);
    CHECK(run.has_error_text("would overwrite"));
  }
  CHECK(run_successfully(directory, "cksum *").out == before);
}

TEST_CASE("earlier results are kept unless the new file has them all, and have one writer") {
  const TemporaryDirectory directory;
  const std::string compare = "graft compare" + instance + "--search dive --branchers ";
  run_successfully(directory, compare + "rule --csv a && " + compare + "afc --csv b && cp a first");
  CHECK(run_successfully(directory, compare + "chb --csv a && cp a second")
            .has_error_text("kept as a.previous"));
  run_successfully(directory,
                   "graft merge b --csv a && cmp first a.previous-1 && cmp second a.previous");
  run_successfully(directory,
                   "graft merge a first --csv a && " + compare + "size --csv a --resume");
  CHECK(run_successfully(directory, "ls a*; wc -l <a").out == "a\na.previous\na.previous-1\n4\n");

  const OutputLock running(directory / "a");
  CHECK(run_shell(directory, compare + "rule --csv ./a --resume")
            .has_error_text("another run is writing"));
  CHECK(run_shell(directory, "graft merge b --csv a").has_error_text("another run is writing"));
}

TEST_CASE("a resumed comparison runs again what has changed, and only that") {
  const TemporaryDirectory directory;
  const std::string formula = "objective quality\nencoding open-vertices\n";
  directory.file("f", formula + "+1 * move.value\n");
  directory.file("a.col", "p edge 3 1\ne 1 2\n");
  directory.file("b.col", "p edge 3 2\ne 1 2\ne 2 3\n");
  const auto list_kept_rows = [&](const std::string& arguments) {
    return run_successfully(
               directory,
               "touch r && cp r before && graft compare vertex-cover --csv r --resume " +
                   arguments +
                   " >table && { grep -Fxf before r || true; } | sed 1d | cut -d, -f1,2 | xargs")
        .out;
  };
  const std::string all = "a.col b.col --branchers rule,f";
  list_kept_rows(all);
  CHECK(list_kept_rows(all) == "a.col,rule a.col,f b.col,rule b.col,f\n");
  directory.file("f", formula + "-1 * move.value\n");
  CHECK(list_kept_rows(all) == "a.col,rule b.col,rule\n");
  directory.file("a.col", "p edge 4 2\ne 1 2\ne 3 4\n");
  CHECK(list_kept_rows("b.col --branchers rule") == "b.col,rule b.col,f\n");
  CHECK(list_kept_rows(all + " --format dimacs") == "\n");
  CHECK(run_successfully(directory, "wc -l <r && cmp before r.previous").out == "5\n");

  // The first release wrote the first 18 columns, which say nothing about the files' contents.
  run_successfully(directory, "cut -d, -f1-18 r >old && graft merge old r --csv both && cp old r");
  CHECK(run_successfully(directory, "wc -l <both").out == "5\n");
  CHECK(run_successfully(directory, "graft compare vertex-cover --csv r --resume " + all)
            .has_error_text("4 runs in r no longer count"));
}

#ifdef GRAFT_MPIEXEC
TEST_CASE("processes that their launcher has not joined up write nothing") {
  const TemporaryDirectory directory;
  const ProcessResult run =
      run_shell(directory, "PMI_RANK=0 PMI_SIZE=2 " + training + "--updates 2");
  CHECK(run.status == 2);
  CHECK(run.has_error_text("cannot train together"));
  CHECK(run_successfully(directory, "ls").out.empty());
}
#endif

TEST_CASE("input past a limit is refused within a gigabyte") {
  const TemporaryDirectory directory;
  run_successfully(
      directory,
      "echo p edge 2000000000 1 >header.col; echo p edge 100000 0 >empty.col; truncate -s 3G "
      "huge.col; "
      "head -c 300M /dev/zero | gzip -1 >bomb.col.gz; echo 99999 >stops.txt; "
      "printf 'DIMENSION: 10001\\n' >cities.tsp");
  for (const char* arguments :
       {"solve coloring header.col", "solve clique empty.col", "solve coloring huge.col",
        "solve coloring bomb.col.gz", "solve tsptw stops.txt", "solve tsp cities.tsp",
        "solve coloring empty.col --policy huge.col", "solve coloring empty.col --draw a.svg",
        "explain coloring empty.col", "generate clique --family er:n=1000000,p=0.5 -o g"}) {
    INFO(std::string(arguments));
    const ProcessResult run =
        run_shell(directory, std::string("ulimit -v 1000000; graft ") + arguments);
    CHECK(run.status == 2);
    CHECK(run.has_error_text(" limit"));
  }
}

}  // namespace graft::test
