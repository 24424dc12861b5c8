#include "graft/cli/main.hpp"

#include <unistd.h>

#include <filesystem>
#include <format>
#include <ranges>

#include "graft/base/files.hpp"
#include "graft/base/text.hpp"
#include "graft/base/version.hpp"
#include "graft/cli/command.hpp"

namespace graft::cli {
namespace {

struct CommandEntry {
  const char* name;
  std::unique_ptr<Command> (*make)(CLI::App&);
  const char* help;
  const char* stock_example;  ///< Arguments that work as they are for vertex cover.
  /// Arguments for any other problem; null if the command takes no problem.
  const char* generic_example = nullptr;
};

constexpr auto command_entries = std::to_array<CommandEntry>({
    {"solve", make_solve_command, "Solve one instance", "graph.dimacs --time-limit 2 --json",
     "FILE --time-limit 2 --json"},
    {"train", make_train_command, "Train a branching policy by reinforcement learning",
     "--family ba:n=50-100,m=4 --minutes 2 -o my.policy",
     "--instances DIR --minutes 2 -o my.policy"},
    {"compare", make_compare_command, "Compare branchers on the same model and search",
     "--family er:n=60,p=0.15 --search bab --csv runs.csv --report runs.html",
     "FILE... --policy my.policy --csv runs.csv --report runs.html"},
    {"merge", make_merge_command, "Join the --csv files of a comparison's shards",
     "runs*.csv --report all.html"},
    {"generate", make_generate_command, "Write random instances",
     "--family ba:n=50-100,m=4 -o graphs", "--family SPEC -o DIR"},
    {"embed", make_embed_command, "Write each vertex's embedding and Q",
     "graph.dimacs --similar 17", "FILE --policy my.policy"},
    {"explain", make_explain_command,
     "Probe a policy's embeddings, and fit a formula to its choices",
     "--family er:n=60,p=0.15 -o my.formula --report learned.html",
     "FILE... --policy my.policy -o my.formula --report learned.html"},
    {"curves", make_curves_command, "Chart validation against training time",
     "my.policy --report curve.html"},
});

std::string join_names(const Problems& problems) {
  return join(problems | std::views::transform(&Problem::name), ", ");
}

const Problem& find_problem(const Problems& problems, const std::string& name) {
  for (const auto& problem : problems) {
    if (to_lower(problem->name()) == to_lower(name)) return *problem;
    if (problem->name() == "coloring" && to_lower(name) == "colouring") return *problem;
  }
  throw InputError("unknown problem '{}'; known: {}", make_excerpt(name), join_names(problems));
}

/// Only fzn-graft knows MiniZinc models, since Gecode's FlatZinc library loads Qt. argv[0] is kept,
/// so that messages still name the original program.
void exec_fzn_graft(char** argv) {
  std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  if (program.filename() == "fzn-graft") return;
  execv(program.replace_filename("fzn-graft").c_str(), argv);
  throw std::system_error(errno, std::generic_category(), "cannot start " + program.string());
}

/// Parses the command line, which runs the command, and returns the exit status.
int parse_and_run(CLI::App& app, int argc, char** argv) try {
  app.parse(argc, argv);
  return 0;
} catch (const CLI::ParseError& error) {
  if (error.get_exit_code() == 0) return app.exit(error);
  // CLI11 would report a consequence of an unknown option first, such as a stray value.
  for (const std::string& word : app.remaining(true)) {
    if (word.starts_with('-') && word != "--" && !parse_number(word)) {
      throw InputError("unknown option '{}'; --help lists the options",
                       make_excerpt(word.substr(0, word.find('='))));
    }
    if (app.get_subcommands().empty())
      throw InputError("unknown command '{}'; --help lists the commands", make_excerpt(word));
  }
  app.exit(error);
  return 2;
}

/// Unless `takes_problem`, there is just one problem, and the commands do not name it.
int run_program(const Problems& problems, bool takes_problem, int argc, char** argv) {
  const std::string program = std::filesystem::path(argv[0]).filename();
  const std::string first_name = problems.empty() ? "PROBLEM" : problems.front()->name();
  CLI::App app(std::format("Solves {} with Gecode and a learned brancher.",
                           takes_problem ? "MiniZinc models and graph problems" : first_name),
               program);
  app.set_version_flag("--version", std::format("graft {}", version()));
  if (takes_problem) {
    app.footer(
        std::format("Most commands take a PROBLEM, which is a MiniZinc model or one of: {1}.\n"
                    "Example: {0} solve MODEL.mzn DATA.dzn",
                    program, join_names(problems)));
  }
  app.require_subcommand(1);
  std::string problem_argument;
  for (const CommandEntry& entry : command_entries) {
    CLI::App& parser = *app.add_subcommand(entry.name, entry.help);
    const bool uses_problem = entry.generic_example != nullptr;
    const bool names_problem = uses_problem && takes_problem;
    if (names_problem) {
      const std::string help =
          "A MiniZinc model, e.g. MODEL.mzn, or one of: " + join_names(problems);
      parser.add_option("PROBLEM", problem_argument, help)->required();
    }
    const bool is_stock = !uses_problem || (takes_problem && first_name == "vertex-cover");
    parser.footer(std::format("Example: {} {} {}{}", program, entry.name,
                              names_problem ? first_name + " " : "",
                              is_stock ? entry.stock_example : entry.generic_example));
    parser.callback([&, uses_problem, command = std::shared_ptr(entry.make(parser))] {
      if (extension_of(problem_argument) == "mzn") {
        exec_fzn_graft(argv);
        // A model without a data file is its own instance.
        if (command->files.empty() && command->family.empty()) command->files = {problem_argument};
      } else if (!command->input.definitions.empty()) {
        throw InputError("-D is only for MiniZinc models");
      }
      if (uses_problem)
        command->problem =
            takes_problem ? &find_problem(problems, problem_argument) : problems[0].get();
      command->program = program;
      command->problem_argument = problem_argument;
      command->arguments = {argv + 1, argv + argc};
      command->run();
    });
  }
  return parse_and_run(app, argc, argv);
}

}  // namespace

int main(const Problems& problems, int argc, char** argv) {
  return run_guarded([&] { return run_program(problems, true, argc, argv); });
}

int main_for(std::shared_ptr<const Problem> problem, int argc, char** argv) {
  return run_guarded([&] { return run_program({std::move(problem)}, false, argc, argv); });
}

}  // namespace graft::cli
