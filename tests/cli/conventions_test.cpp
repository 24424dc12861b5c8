// Command-line conventions.

#include "support/shell.hpp"

namespace graft::test {

TEST_CASE("the programs tell their version, and the help shows that a model is a problem") {
  const TemporaryDirectory directory;
  const std::string version = run_successfully(directory, "graft --version").out;
  CHECK(version.starts_with("graft 0."));
  CHECK(run_successfully(directory, "fzn-graft --version").out == version);
  CHECK(run_successfully(directory, "graft --help").has_output_text("graft solve MODEL.mzn"));
  CHECK(run_successfully(directory, "graft train --help").has_output_text("MODEL.mzn"));
}

TEST_CASE("an unknown option or command is named as such") {
  const TemporaryDirectory directory;
  for (const char* command :
       {"graft solve tsp a.tsp --timelimit 2", "graft solve --timelimit=2", "graft --timelimit",
        "graft train tsp --timelimit 2", "fzn-graft --timelimit 2 a.fzn"}) {
    const ProcessResult run = run_shell(directory, command);
    CHECK_MESSAGE((run.status == 2 && run.has_error_text("unknown option '--timelimit'")), command,
                  ": ", run.err);
  }
  CHECK(run_shell(directory, "graft slove tsp a.tsp").has_error_text("unknown command 'slove'"));
}

TEST_CASE("a solution is written as a table if its file ends in .csv") {
  const TemporaryDirectory directory;
  directory.file("g.csv", "from,to\n=1+1,Bo\n\"Lee, Ann\",Bo\n");
  directory.file("cities.csv", "name,x,y\nA,0,0\nB,0,1\n");
  const auto table = [&](const std::string& arguments) {
    return run_successfully(directory,
                            "graft solve " + arguments + " -o out.CSV >&2 && cat out.CSV")
        .out;
  };
  CHECK(table("independent-set g.csv") == "vertex\n\"'=1+1\"\n\"Lee, Ann\"\n");
  CHECK(table("colouring g.csv").starts_with("vertex,colour\n\"'=1+1\",2\nBo,1\n"));
  CHECK(table("tsp cities.csv") == "position,city\n1,A\n2,B\n");
  directory.file(
      "n.mzn",
      "array[0..1, 1..2] of var 0..1: x; array[1..2] of var set of 1..3: s; var 0..9: n;"
      "constraint x[1, 1] < x[0, 2] /\\ n = sum(x) /\\ card(s[1]) = 2 /\\ not (2 in s[1]);"
      "solve minimize n + card(s[2]);");
  const std::string model = table("n.mzn");
  CHECK(model.starts_with("variable,value\n"));
  for (const char* row :
       {"\nn,1\n", "\n\"x[0,2]\",1\n\"x[1,1]\",0\n", "\ns[1],\"{1, 3}\"\ns[2],{}\n"})
    CHECK_MESSAGE(model.find(row) != std::string::npos, model);
  const ProcessResult result = run_successfully(directory, "graft solve n.mzn");
  CHECK((result.has_output_text("variables") && !result.has_output_text("vertices")));
}

TEST_CASE("training says which way is better") {
  const TemporaryDirectory directory;
  const std::string options = " --family er:n=25,p=0.3 --updates 3 --validation 3 --threads 1";
  CHECK(run_successfully(directory, "graft train max-cut -o a" + options)
            .has_error_text("higher is better, best so far"));
  CHECK(run_successfully(directory, "graft train coloring -o b" + options)
            .has_error_text("lower is better, best so far"));
}

}  // namespace graft::test
