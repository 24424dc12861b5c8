#include "graft/search/solve.hpp"

#include <filesystem>

#include "graft/base/files.hpp"
#include "graft/base/text.hpp"
#include "graft/cli/command.hpp"
#include "graft/cli/output.hpp"
#include "graft/evaluation/summary.hpp"
#include "graft/report/drawing.hpp"
#include "graft/search/settings.hpp"

namespace graft::cli {
namespace {

class SolveCommand : public Command {
 public:
  explicit SolveCommand(CLI::App& parser) : Command(parser) {
    add_files("The instance; a MiniZinc model may need none")->expected(1);
    add_search_options(
        "A policy in place of the shipped one, e.g. my.policy; once for each objective");
    parser.add_option_function<std::string>(
        "--brancher", [this](const std::string& name) { branchers_ = {name}; },
        std::format(
            "{} (default: learned, or rule if there is no policy); {}, for the branchers "
            "that a model posts itself; Gecode's {}; or a policy or formula, e.g. my.formula",
            join(scorer_names, ", "), own_brancher_name, join(gecode_brancher_names, ", ")));
    parser.add_option("-o,--output", output_,
                      "Also write the solution, e.g. to best.txt, or as a table to best.csv");
    parser.add_option("--draw", drawing_, "Draw the solution, e.g. in best.svg");
    parser.add_flag("--json", prints_json_, "Print the result as one JSON object, e.g. for jq");
  }

  void run() override {
    if (files.empty()) throw InputError("FILE is required: name the instance to solve");
    if (!policies_.empty() && !branchers_.empty()) require_use_of_policy(branchers_[0]);
    require_outputs({{output_, FileKind::other}, {drawing_, FileKind::other}});
    const std::unique_ptr<Instance> instance = read_instance(files[0]);
    const Branchers branchers = load_branchers(select_brancher(), solve_.seed);
    warn_about_other_models(*instance);
    if (!drawing_.empty()) require_drawable(*instance);

    const StatusLine line;
    solve_.interrupt = catch_interrupts();
    std::atomic<bool> is_overdue = false;
    solve_.progress = [&](const Progress& now) {
      if (is_overdue) return;
      line.show(std::format("{:.1f} s   best {}   bound {}   {} nodes", now.seconds,
                            format_objective(now.objective), format_objective(now.bound),
                            now.nodes));
    };
    // The user does not wait for a step of the search that cannot be interrupted.
    solve_.overdue = [&](const Result& result) {
      is_overdue = true;
      std::_Exit(run_guarded([&] { return write_result(*instance, result); }));
    };
    // A second thread makes every lock and allocation slower, and a small graph has no long steps.
    const Facts& facts = instance->facts;
    if (!facts.steps_may_be_long && facts.vertices + facts.edges < settings::watchdog_min_size)
      solve_.overdue = nullptr;
    write_result(*instance, solve(*instance, branchers, solve_));
  }

 private:
  std::string select_brancher() const {
    if (!branchers_.empty()) return branchers_[0];
    if (solve_.search == Search::as_written && policies_.empty())
      return std::string(as_written_name);
    if (has_policy()) return "learned";
    print_note("{}", describe_missing_policy(", so the search uses --brancher rule"));
    return "rule";
  }

  /// Returns the exit status.
  int write_result(const Instance& instance, const Result& result) const {
    StatusLine::show("");
    const ResultFormatter formatter(instance, result);
    const auto print = [&] {
      print_output(prints_json_ ? formatter.to_json() : formatter.to_text());
    };
    const auto save = [&] {
      if (output_.empty()) return;
      if (!result.objective) return print_note("no solution, so {} was not written", output_);
      if (extension_of(output_) != "csv") return write_file(output_, formatter.to_solution_file());
      const bool is_minizinc = extension_of(problem->name()) == "mzn";
      write_file(output_, is_minizinc ? formatter.to_flatzinc_csv() : formatter.to_csv());
    };
    const auto draw = [&] {
      if (drawing_.empty()) return;
      const std::string caption = std::format(
          "{}, {}: {} ({})", problem->name(), std::filesystem::path(files[0]).filename().string(),
          format_objective(result.objective), to_string(result.status));
      write_file(drawing_, draw_solution(instance, result.solution).to_svg(caption));
    };
    run_all({print, save, draw});
    return 0;
  }

  std::string output_;
  std::string drawing_;
  bool prints_json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_solve_command(CLI::App& parser) {
  return std::make_unique<SolveCommand>(parser);
}

}  // namespace graft::cli
