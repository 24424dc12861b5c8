#include "graft/cli/command.hpp"

#include <filesystem>
#include <format>

#include "graft/base/files.hpp"
#include "graft/base/text.hpp"
#include "graft/explain/formula.hpp"

namespace graft::cli {
namespace {

/// A formula names the encoding of the policy that it was fitted to, which need not be the default.
Branchers load_formula(const Problem& problem, const std::string& path, std::string_view text,
                       Search search) {
  Encoding encoding;
  const Formula formula = Formula::parse(path, text, [&](Objective objective, const auto& name) {
    encoding = problem.encoding(objective);
    Policy adapt_to_schema;
    adapt_to_schema.objective = objective;
    adapt_to_schema.schema.name = name;
    if (name != to_lower(encoding.schema.name)) encoding = problem.encoding_for(adapt_to_schema);
    return encoding.schema;
  });
  const Branching branching(formula.make_scorer(encoding));
  Branchers branchers = Branchers::named(problem, "rule");
  (formula.objective == Objective::quality ? branchers.quality : branchers.proof) = branching;
  if (search != Search::automatic) branchers.quality = branchers.proof = branching;
  return branchers;
}

}  // namespace

std::function<std::string(const std::string&)> Command::make_range_check(double min, double max) {
  return [=](const std::string& text) {
    const std::optional<double> value = parse_number(text);
    if (value && *value >= min && *value <= max) return std::string();
    return std::format("'{}' is not a number from {:.15g} to {:.15g}", make_excerpt(text), min,
                       max);
  };
}

void Command::add_read_options() {
  parser_.add_option("--format", input.format,
                     "The format of instance files, e.g. dimacs or edges (default: detected)");
  add_list("--columns", input.columns,
           "The columns of a table to read, by title or number, e.g. from,to,cost or 2,3");
  parser_.add_flag("--unweighted", input.unweighted,
                   "Ignore the vertex weights in instance files, e.g. to count vertices");
  parser_.add_option("-D,--define", input.definitions, "Data for a MiniZinc model, e.g. n=8")
      ->allow_extra_args(false);
}

CLI::Option* Command::add_files(const std::string& help) {
  add_read_options();
  return parser_.add_option("FILE", files, help);
}

CLI::Option* Command::add_family(int default_count) {
  count_ = default_count;
  add_number("--count", count_, 1, 1e6,
             std::format("Instances to generate, e.g. 100 (default {})", default_count));
  return parser_.add_option("--family", family,
                            "Generate instances, e.g. ba:n=50-100,m=4 or er:n=100,p=0.15");
}

void Command::add_objective(const std::string& help) {
  const std::map<std::string, Objective> names{{"quality", Objective::quality},
                                               {"proof", Objective::proof}};
  add_choice("--objective", objective_, names, help);
}

void Command::add_seed(double max) {
  add_number("--seed", solve_.seed, 0, max, "Seed of every random choice, e.g. 7 (default 1)");
}

void Command::add_reductions() {
  parser_.add_flag("!--no-reductions", solve_.reductions,
                   "Leave out the reductions that hold only for the pure problem, e.g. dominance");
}

void Command::add_limits() {
  add_number("--time-limit", solve_.time_limit, 0, 1e9,
             std::format("Seconds for a run, e.g. 2.5 (default {}; 0: none)", solve_.time_limit));
  add_number("--node-limit", solve_.node_limit, 0, 1e18,
             "Nodes for a run, e.g. 100000 (default 0: none)");
  add_reductions();
  parser_.add_flag("--brancher-only", solve_.brancher_only,
                   "Leave all search on a graph problem to the brancher: no kernel or components, "
                   "no local search, and no exact search on bitsets");
  add_seed();
}

void Command::add_search_options(const std::string& policy_help) {
  std::map<std::string, Search> searches;
  for (const Search search : all_searches) searches.emplace(to_string(search), search);
  add_choice("--search", solve_.search, searches,
             "auto (default): neighbourhoods and proofs in turn; dive: the first solution; bab: "
             "branch and bound; lds: limited discrepancies; lns: large neighbourhoods; "
             "restarts: branch and bound with restarts and no-goods; as-written: the model's own "
             "search in Gecode's engine");
  add_number("--target", solve_.target, -1e300, 1e300,
             "Stop at the first objective this good, e.g. 120");
  parser_.add_option("--policy", policies_, policy_help)->allow_extra_args(false);
  add_number("--threads", solve_.threads, 1, 256, "Threads of one search, e.g. 4 (default 1)");
  add_limits();
}

CLI::Option* Command::add_report() {
  return parser_.add_option("--report", report_,
                            "Write a page with charts that works offline, e.g. report.html");
}

std::unique_ptr<Instance> Command::read_instance(const std::string& path) const {
  std::unique_ptr<Instance> instance = problem->read_with(path, input);
  for (const std::string& note : instance->facts.notes) print_note("{}: {}", path, note);
  return instance;
}

std::unique_ptr<Instance> Command::generate_instance(int index) const {
  Random random(solve_.seed, Stream::test, index);
  return problem->generate(family, random);
}

std::string Command::get_generated_name(int index) const {
  return std::format("{} #{}", family, index + 1);
}

std::vector<std::string> Command::list_policy_files() const {
  std::vector<std::string> paths = policies_;
  paths.append_range(branchers_);
  std::erase_if(paths, [](const std::string& path) {
    return is_brancher_name(path) || detect_file_kind(path) != FileKind::policy;
  });
  return paths;
}

void Command::require_outputs(std::initializer_list<std::pair<std::string, FileKind>> outputs,
                              std::vector<std::string> other_inputs) const {
  other_inputs.append_range(files);
  other_inputs.append_range(policies_);
  std::ranges::copy_if(branchers_, std::back_inserter(other_inputs), std::not_fn(is_brancher_name));
  for (const auto& [path, kind] : outputs) {
    if (path.empty()) continue;
    require_output_path(path, kind, other_inputs);
    other_inputs.push_back(path);
  }
}

std::string Command::describe_missing_policy(std::string_view fallback) const {
  return std::format(
      "{} comes with no policy{}; train one with '{} train {}--instances DIR -o P', and give "
      "--policy P",
      problem->name(), fallback, program, problem_argument.empty() ? "" : problem_argument + " ");
}

void Command::warn_about_other_models(const Instance& instance) const {
  for (const std::string& path : list_policy_files()) {
    const std::string warning = Policy::load(path).get_mismatch_warning(instance.facts.traits);
    if (!warning.empty()) print_note("{}: {}", path, warning);
  }
}

Branchers Command::load_branchers(const std::string& name, std::uint64_t seed) const {
  if (name == "learned" && !has_policy()) throw InputError("{}", describe_missing_policy());
  std::vector<Policy> policies;
  const bool is_file = !is_brancher_name(name) && std::filesystem::exists(name);
  if (is_file) {
    const std::string bytes = read_file(name);
    // A policy starts with its header's length, whose high bytes are zero.
    if (!bytes.contains('\0')) return load_formula(*problem, name, bytes, solve_.search);
    policies.push_back(Policy::parse(bytes, name));
  }
  for (int i = 0; !is_file && i < length(policies_); ++i) {
    const Policy& policy = policies.emplace_back(Policy::load(policies_[i]));
    if (std::ranges::count(policies, policy.objective, &Policy::objective) > 1)
      throw InputError("--policy names two {} policies", to_string(policy.objective));
  }
  Branchers branchers = Branchers::named(*problem, is_file ? "learned" : name, policies, seed);
  if (policies.size() == 1 && !policies[0].search && solve_.search != Search::automatic) {
    const bool is_quality = policies[0].objective == Objective::quality;
    branchers.quality = branchers.proof = is_quality ? branchers.quality : branchers.proof;
  }
  return branchers;
}

}  // namespace graft::cli
