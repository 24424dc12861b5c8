#pragma once

#include <CLI/CLI.hpp>

#include "graft/base/file_backup.hpp"
#include "graft/cli/common.hpp"
#include "graft/search/branching.hpp"

namespace graft::cli {

/// A sub-command. A subclass owns its options: its constructor registers them with the parser. This
/// class has the options that several commands share, and the operations on them.
class Command {
 public:
  explicit Command(CLI::App& parser) : parser_(parser) {}
  virtual ~Command() = default;
  virtual void run() = 0;

  // These are set before run().
  const Problem* problem = nullptr;    ///< Null if the command takes none.
  std::string program;                 ///< Without its directory.
  std::string problem_argument;        ///< Empty if the program takes no PROBLEM.
  std::vector<std::string> arguments;  ///< All that follow the program's name.

  std::vector<std::string> files;
  ReadOptions input;
  std::string family;

 protected:
  /// Adds a number in [min, max]. Unlike CLI::Range, the check refuses "nan".
  template <class Number>
  CLI::Option* add_number(const std::string& flag, Number& target, double min, double max,
                          const std::string& help) {
    return parser_.add_option(flag, target, help)->check(make_range_check(min, max), "");
  }
  /// Adds a comma-separated list.
  template <class Element>
  CLI::Option* add_list(const std::string& flag, std::vector<Element>& target,
                        const std::string& help) {
    return parser_.add_option(flag, target, help)->delimiter(',')->allow_extra_args(false);
  }
  /// Adds an option that takes one of the names.
  template <class Target, class Enum>
  CLI::Option* add_choice(const std::string& flag, Target& target,
                          const std::map<std::string, Enum>& names, const std::string& help) {
    const auto assign = [&target, names](const std::string& name) { target = names.at(name); };
    return parser_.add_option_function<std::string>(flag, assign, help)
        ->transform(CLI::IsMember(names, CLI::ignore_case));
  }
  static std::function<std::string(const std::string&)> make_range_check(double min, double max);

  void add_read_options();
  CLI::Option* add_files(const std::string& help);
  CLI::Option* add_family(int default_count);
  void add_objective(const std::string& help);
  /// The default maximum keeps seeds exact in the doubles of a comparison's CSV file.
  void add_seed(double max = 1e15);
  void add_reductions();
  void add_limits();
  void add_search_options(const std::string& policy_help);
  CLI::Option* add_report();

  /// Reads an instance and prints its notes.
  std::unique_ptr<Instance> read_instance(const std::string& path) const;
  /// Instance `index` of the family's test stream, which all commands share.
  std::unique_ptr<Instance> generate_instance(int index) const;
  std::string get_generated_name(int index) const;

  /// The paths among `policies_` and `branchers_` that are policy files.
  std::vector<std::string> list_policy_files() const;
  /// Throws InputError unless each non-empty output is writable, and is no input or other output.
  void require_outputs(std::initializer_list<std::pair<std::string, FileKind>> outputs,
                       std::vector<std::string> other_inputs = {}) const;

  // A problem may take its features from its first instance, so a command must have read or
  // generated one before it calls the functions below.

  /// Whether `--policy` names a policy, or the problem has one for either objective.
  bool has_policy() const { return !policies_.empty() || comes_with_policy(*problem); }
  /// Says that there is no policy, what the command does instead if anything, and how to train one.
  std::string describe_missing_policy(std::string_view fallback = "") const;
  /// Prints a note for each policy that was trained on another model than this instance's.
  void warn_about_other_models(const Instance& instance) const;
  /// The named brancher, with the policies of `--policy`; the name may be the path of a policy or a
  /// formula. Outside `--search auto`, a single network serves for both objectives.
  Branchers load_branchers(const std::string& name, std::uint64_t seed) const;

  CLI::App& parser_;
  int count_ = 0;  ///< Of the instances to generate.
  SolveOptions solve_;
  std::optional<Objective> objective_;
  std::vector<std::string> policies_;
  std::vector<std::string> branchers_;
  std::string report_;
};

std::unique_ptr<Command> make_solve_command(CLI::App& parser);
std::unique_ptr<Command> make_train_command(CLI::App& parser);
std::unique_ptr<Command> make_curves_command(CLI::App& parser);
std::unique_ptr<Command> make_compare_command(CLI::App& parser);
std::unique_ptr<Command> make_merge_command(CLI::App& parser);
std::unique_ptr<Command> make_generate_command(CLI::App& parser);
std::unique_ptr<Command> make_embed_command(CLI::App& parser);
std::unique_ptr<Command> make_explain_command(CLI::App& parser);

}  // namespace graft::cli
