// Pages and drawings, as a browser shows them.

#include <unistd.h>

#include <format>

#include "support/shell.hpp"

namespace graft::test {
namespace {

const std::string markup_name = "=<img src=x onerror=alert(1)>&'";

/// What the script's function returns once headless Chromium has loaded the page.
std::string evaluate_in_browser(const TemporaryDirectory& directory, const std::string& page,
                                const std::string& script) {
  directory.file("probe.html",
                 "<!DOCTYPE html><meta charset=utf-8><script>let errors = '';"
                 "onerror = (e) => errors += e; alert = () => errors += 'alert';</script>" +
                     read_file(directory / page) +
                     "<script>const all = (s) => [...document.querySelectorAll(s)];"
                     "onload = () => document.documentElement.textContent = '[[' + errors + (" +
                     script + ')' + "+ ']]';</script>");
  const std::string dom =
      run_successfully(
          directory,
          std::format("timeout 100 chromium --headless --disable-gpu --disable-quic --no-first-run "
                      "--disable-background-networking --disable-component-update "
                      "--disable-sync --user-data-dir=profile {} --dump-dom "
                      "\"file://$PWD/probe.html\"",
                      geteuid() == 0 ? "--no-sandbox" : ""))
          .out;
  const std::size_t start = dom.find("[[") + 2;
  return dom.substr(start, dom.rfind("]]") - start);
}

/// The charts that have been drawn, and the elements that would load something.
const std::string count_script =
    "all('canvas').filter((c) => Chart.getChart(c)?.data.datasets.some((d) => "
    "d.data.length)).length"
    " + ' ' + all('[src], [href]').length";

}  // namespace

TEST_CASE("a report draws its charts, sorts its table, and keeps names as text") {
  const TemporaryDirectory directory;
  directory.file(markup_name + ".col", "p edge 3 2\ne 1 2\ne 2 3\n");
  directory.file("best.csv", "file,value\nrandom-90,12\n");
  run_successfully(
      directory,
      "cp $SOURCE/models/cover/quality.safetensors a.policy && cp a.policy b.policy && graft "
      "compare "
      "vertex-cover ./*.col $SOURCE/instances/random-90.dimacs --node-limit 50 --policy a.policy "
      "--policy b.policy --branchers learned,afc --seeds 1,2 --best best.csv --csv r.csv --report "
      "r.html");
  CHECK(
      evaluate_in_browser(
          directory, "r.html",
          count_script +
              "+ ' ' + all('table')[2].tBodies[0].rows.length + ' ' + "
              "all('table')[2].rows[1].cells[0].textContent.length + ' ' + "
              "all('table')[1].rows[2].cells[0].textContent + ' ' + "
              "(all('table')[2].rows[0].cells[6].click(), all('table')[2].rows[0].cells[6].click(),"
              " all('table')[2].rows[1].cells[6].textContent)") ==
      std::format("4 0 12 {} b.policy 12", markup_name.size() + 6));
  run_successfully(directory, "graft merge r.csv --report merged.html");
  CHECK(run_successfully(directory, "grep -h 'class=\"verdict' r.html merged.html | uniq | wc -l")
            .out == "1\n");
}

TEST_CASE("training curves come from the log") {
  const TemporaryDirectory directory;
  run_successfully(directory,
                   "graft train clique --family er:n=30,p=0.5 --updates 40 -o p --report a.html && "
                   "graft curves p --report b.html && cmp a.html b.html");
  CHECK(evaluate_in_browser(
            directory, "a.html",
            count_script + "+ ' ' + Chart.getChart(all('canvas')[0]).data.datasets.length") ==
        "2 0 4");
  CHECK(run_shell(directory, "graft curves a.html --report c.html").status == 2);
}

TEST_CASE("vertex names stay text in drawings, explanations and CSV files") {
  const TemporaryDirectory directory;
  run_successfully(directory,
                   "graft generate coloring --family er:n=30,p=0.5 --count 1 -o . && "
                   "sed '1d; s/^e //; s/ /,/' *.dimacs >a.edges");
  directory.file("a.edges", read_file(directory / "a.edges") + markup_name + ",1\n");
  run_successfully(
      directory,
      "graft solve coloring a.edges --draw a.svg && graft embed coloring a.edges -o a.csv && "
      "graft explain coloring a.edges --report a.html -o a.formula && "
      "python3 -c 'import xml.dom.minidom as x; x.parse(\"a.svg\")'");
  const std::string label_script =
      "all('circle').at(-1).textContent.length + ' ' + all('svg').length + ' ' + " + count_script;
  CHECK(evaluate_in_browser(directory, "a.svg", label_script) ==
        std::format("{} 1 0 0", markup_name.size()));
  CHECK(evaluate_in_browser(directory, "a.html", label_script) ==
        std::format("{} 4 0 0", markup_name.size()));
  CHECK(read_file(directory / "a.csv").find("\n\"'=<img") != std::string::npos);

  const ProcessResult run =
      run_successfully(directory, "graft solve coloring a.edges --brancher a.formula --json");
  CHECK(run.json()["status"] == "optimal");
  CHECK(run_shell(directory, "graft solve clique a.edges --brancher a.formula")
            .has_error_text("the encoding 'colours'"));
}

}  // namespace graft::test
