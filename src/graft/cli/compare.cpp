// The commands `compare` and `merge`.

#include <filesystem>
#include <ranges>
#include <set>

#include "graft/base/files.hpp"
#include "graft/base/output_lock.hpp"
#include "graft/base/stopwatch.hpp"
#include "graft/base/text.hpp"
#include "graft/cli/command.hpp"
#include "graft/evaluation/best_values.hpp"
#include "graft/evaluation/input_checksums.hpp"
#include "graft/evaluation/report.hpp"
#include "graft/evaluation/summary.hpp"
#include "graft/evaluation/trial_file.hpp"
#include "graft/network/seen_instances.hpp"

namespace graft::cli {
namespace {

/// A command whose outputs are a table of trials, `--csv` and `--report`.
class TrialsCommand : public Command {
 protected:
  using Command::Command;

  void lock_csv() {
    if (!csv_.empty()) csv_lock_.emplace(csv_);
  }

  void save_csv() {
    if (csv_.empty()) return;
    if (!std::exchange(is_saved_, true) && !file_.supersedes(csv_)) {
      if (const auto backup = back_up_file(csv_))
        print_note("the earlier {} is kept as {}", csv_, *backup);
    }
    write_file(csv_, file_.to_csv());
  }

  void write_outputs() {
    const auto count_instances = [](const std::vector<Trial>& trials) {
      return length(std::set(std::from_range, trials | std::views::transform(&Trial::instance)));
    };
    const std::vector<Trial> distinct = file_.get_distinct_trials();
    const Evaluator evaluator(distinct);
    const auto save_report = [&] {
      if (!report_.empty())
        write_file(report_, render_comparison_report(evaluator, file_.settings));
    };
    run_all({[&] { save_csv(); }, save_report,
             [&] { print_output(make_summary_table(evaluator).to_text()); }});
    const int total = count_instances(file_.trials);
    if (const int count = total - count_instances(distinct); count > 0)
      print_note("{} of the {} instances repeat another, and do not count again", count, total);
    if (const int count = count_instances(distinct) - count_instances(evaluator.get_trials());
        count > 0)
      print_note("{} of the {} instances do not count, as not every brancher ran them", count,
                 total);
    if (evaluator.get_branchers().size() > 1) print_note("{}", describe_winner(evaluator));
  }

  std::string csv_;
  TrialFile file_;

 private:
  std::optional<OutputLock> csv_lock_;
  bool is_saved_ = false;
};

struct MergeCommand : TrialsCommand {
  explicit MergeCommand(CLI::App& parser) : TrialsCommand(parser) {
    parser.add_option("FILE", files, "What compare --csv wrote")->required();
    parser.add_option("--csv", csv_, "Write all rows, e.g. to all.csv");
    add_report();
  }

  void run() override {
    // Unlike the report, --csv may name one of the files that are merged.
    require_outputs({{report_, FileKind::other}}, {csv_});
    if (!csv_.empty()) require_output_path(csv_, FileKind::results);
    lock_csv();
    for (const std::string& path : files) file_.merge(TrialFile::read(path), path);
    write_outputs();
  }
};

class CompareCommand : public TrialsCommand {
 public:
  explicit CompareCommand(CLI::App& parser) : TrialsCommand(parser) {
    add_files("The instances");
    add_family(10);
    add_search_options(
        "A policy in place of the shipped one, e.g. my.policy; several for one objective are "
        "compared");
    add_list("--branchers", branchers_,
             "Names, policies or formulas, e.g. learned,own,afc,my.formula (default: those that "
             "suit the problem)");
    add_list("--solvers", solvers_, "Installed MiniZinc solvers to run too, e.g. gecode,cp-sat");
    add_list("--seeds", seeds_, "Repeat each run with these seeds, e.g. 1,2,3")
        ->check(make_range_check(0, 1e15), "");
    parser.add_option("--best", best_path_,
                      "A table of file names and best known values, e.g. best.csv");
    add_report();
    parser.add_option("--csv", csv_, "Write a row for each run, e.g. to runs.csv");
    parser.add_flag("--resume", resumes_,
                    "Keep the --csv file's runs whose inputs are unchanged, e.g. after Ctrl-C");
    parser.add_option_function<std::string>("--shard",
                                            std::bind_front(&CompareCommand::parse_shard, this),
                                            "I/N: run every Nth instance, from the Ith, e.g. 2/8");
  }

  void run() override {
    check_inputs();
    lock_csv();
    read_best_values();
    checksums_.emplace(*problem, input);
    file_.settings = format_settings();
    for (const std::string& path : files.empty() ? list_policy_files() : std::vector<std::string>())
      seen_fingerprints_.merge(read_seen_instances(TensorFile::parse(read_file(path))));
    // A shard without instances has read none to make the branchers for.
    if (shard_ < count_) load_configurations();
    if (resumes_ && !read_file_prefix(csv_, 1).empty()) load_earlier_trials();

    solve_.interrupt = catch_interrupts();
    const std::stop_token& interrupt = solve_.interrupt;
    Stopwatch since_saving;
    for (int i = shard_; i < count_ && !interrupt.stop_requested(); i += shard_count_) {
      const std::vector<Trial> trials = run_instance(i);
      // An instance counts only once every brancher has had its full time.
      if (interrupt.stop_requested()) break;
      file_.trials.append_range(trials);
      if (since_saving.seconds() > 1 && !file_.trials.empty() && !std::filesystem::is_other(csv_)) {
        save_csv();
        since_saving = {};
      }
    }
    if (interrupt.stop_requested()) {
      print_note("interrupted: the table covers the instances that were finished");
      if (file_.trials.empty()) return;  // An empty file must not replace an earlier one.
    }
    if (configurations_.empty()) print_note("this shard has none of the {} instances", count_);
    if (seen_count_ == count_) {
      throw InputError(
          "a policy was trained or validated on every one of these instances; compare on another "
          "family, or on files");
    }
    if (seen_count_ > 0)
      print_note("{} instances are left out, since a policy was trained or validated on them",
                 seen_count_);
    write_outputs();
  }

 private:
  /// A brancher with a seed.
  struct Configuration {
    std::string name;
    std::uint64_t seed;
    std::optional<Branchers> branchers;  ///< None for another solver.
  };

  void parse_shard(std::string_view text) {
    const std::size_t slash = std::min(text.find('/'), text.size());
    const double number = parse_number(text.substr(0, slash)).value_or(0);
    const double count = parse_number(text.substr(std::min(slash + 1, text.size()))).value_or(0);
    if (number < 1 || number > count || count > 1e6 ||
        std::trunc(number) + std::trunc(count) != number + count)
      throw InputError("--shard is '{}'; it takes I/N, with I from 1 to N", make_excerpt(text));
    shard_ = static_cast<int>(number) - 1;
    shard_count_ = static_cast<int>(count);
  }

  /// Refuses what would stop the comparison later. It also makes the problem read an instance.
  void check_inputs() {
    if (files.empty() == family.empty())
      throw InputError("compare takes either instance files or --family");
    if (csv_.empty() && (resumes_ || shard_count_ > 1))
      throw InputError("--resume and --shard need --csv FILE to keep the results in");
    if (!solvers_.empty() && extension_of(problem_argument) != "mzn")
      throw InputError("--solvers is only for MiniZinc models");
    require_outputs({{csv_, FileKind::results}, {report_, FileKind::other}}, {best_path_});
    if (!files.empty()) count_ = length(files);
    for (int i = shard_; i < length(files); i += shard_count_) {
      const auto instance = read_instance(files[i]);
      if (i == shard_) warn_about_other_models(*instance);
    }
    if (files.empty() && shard_ < count_) warn_about_other_models(*generate_instance(shard_));
  }

  std::string get_name(int index) const {
    return files.empty() ? get_generated_name(index) : files[index];
  }

  std::unique_ptr<Instance> load_instance(int index) const {
    return files.empty() ? generate_instance(index) : problem->read_with(files[index], input);
  }

  TrialInputs identify_instance(const Instance& instance, int index) {
    // For a large instance this takes seconds, and a single run that is not saved does not need it.
    if (count_ == 1 && csv_.empty() && seen_fingerprints_.empty()) return {};
    return checksums_->identify_instance(instance, files.empty() ? "" : files[index]);
  }

  void read_best_values() {
    if (best_path_.empty()) return;
    const BestValues table(best_path_, problem->name());
    for (int i = 0; i < count_; ++i) {
      const std::string name = get_name(i);
      best_values_[name] = table.find(name);
      if (!best_values_[name])
        print_note("{} has no value for {}, so its best run counts", best_path_, name);
    }
  }

  std::string format_settings() const {
    std::string text =
        std::format("{} search={} time-limit={} node-limit={} threads={} seed={} reductions={}{}",
                    problem->name(), to_string(solve_.search), format_number(solve_.time_limit),
                    solve_.node_limit, solve_.threads, solve_.seed, solve_.reductions,
                    solve_.brancher_only ? " brancher-only" : "");
    if (solve_.target) text += " target=" + format_number(*solve_.target);
    for (const std::string& path : policies_)
      text += " policy=" + TensorFile::parse(read_file(path)).text("checksum");
    return text;
  }

  std::vector<std::string> list_default_branchers() const {
    if (solve_.search == Search::as_written) return {std::string(as_written_name)};
    std::vector<std::string> names(scorer_names.begin(), scorer_names.end());
    if (problem->has_own_search() && solve_.search == Search::automatic) {
      std::erase(names, "untrained");
      names.emplace_back(as_written_name);
      names.emplace_back(afc_restarts_name);
    } else {
      if (problem->has_own_search()) names.emplace_back(own_brancher_name);
      names.insert(names.end(), gecode_brancher_names.begin(), gecode_brancher_names.end());
    }
    if (has_policy()) return names;
    print_note("{}", describe_missing_policy(", so 'learned' is left out"));
    std::erase(names, "learned");
    return names;
  }

  void load_configurations() {
    std::vector<std::string> names = branchers_.empty() ? list_default_branchers() : branchers_;
    for (const std::string& solver : solvers_) names.push_back(std::string(solver_prefix) + solver);
    // Several policies for one objective are compared, each under its file's name.
    std::set<Objective> objectives;
    for (const std::string& path : policies_) objectives.insert(Policy::load(path).objective);
    const auto learned = std::ranges::find(names, "learned");
    if (objectives.size() < policies_.size() && learned != names.end()) {
      names.insert_range(names.erase(learned), policies_);
      policies_.resize(1);
    }
    for (const std::uint64_t seed : seeds_.empty() ? std::vector{solve_.seed} : seeds_) {
      for (const std::string& name : names) {
        configurations_.push_back({name, seed, std::nullopt});
        if (!name.starts_with(solver_prefix))
          configurations_.back().branchers = load_branchers(name, seed);
        checksums_->hash_brancher(name);  // Its file may change while the comparison runs.
      }
    }
  }

  /// Keeps the trials of the --csv file, except those whose inputs have changed.
  void load_earlier_trials() {
    file_.merge(TrialFile::read(csv_), csv_);
    const std::set started(std::from_range, file_.trials | std::views::transform(&Trial::instance));
    std::map<std::string, TrialInputs> current;
    for (int i = shard_; i < count_; i += shard_count_) {
      if (started.contains(get_name(i)))
        current[get_name(i)] = identify_instance(*load_instance(i), i);
    }
    const std::size_t stale_count = std::erase_if(file_.trials, [&](const Trial& trial) {
      const bool is_in_shard = current.contains(trial.instance);
      if (trial.inputs.is_recorded()) {
        return (is_in_shard && !current[trial.instance].has_same_instance(trial.inputs)) ||
               (!configurations_.empty() && checksums_->has_changed_files(trial));
      }
      // Without checksums its files may have changed, so it is repeated if this command runs it.
      return is_in_shard && (!files.empty() || !is_brancher_name(trial.brancher)) &&
             std::ranges::any_of(configurations_, [&](const Configuration& each) {
               return each.name == trial.brancher && each.seed == trial.seed;
             });
    });
    if (stale_count > 0) {
      print_note(
          "{} runs in {} no longer count: their instance or brancher has changed, or the file does "
          "not record it",
          stale_count, csv_);
    }
    for (Trial& trial : file_.trials) {
      completed_keys_.insert(trial.get_key());
      if (best_values_.contains(trial.instance)) trial.listed = best_values_[trial.instance];
    }
  }

  /// Runs the configurations that have no trial on this instance yet.
  std::vector<Trial> run_instance(int index) {
    const StatusLine line;
    const std::string label = get_name(index);
    std::unique_ptr<Instance> instance;
    TrialInputs inputs;
    std::vector<Trial> trials;
    SolveOptions options = solve_;
    for (const auto& [name, seed, branchers] : configurations_) {
      if (!completed_keys_.emplace(label, name, seed).second) continue;
      if (!instance) {
        instance = load_instance(index);
        inputs = identify_instance(*instance, index);
      }
      if (seen_fingerprints_.contains(inputs.fingerprint)) {
        ++seen_count_;
        break;
      }
      line.show(std::format("instance {} of {}: {}", index + 1, count_, name));
      options.seed = seed;
      inputs.brancher = checksums_->hash_brancher(name);
      const Result result = branchers
                                ? solve(*instance, *branchers, options)
                                : run_external_solver(*problem, name.substr(solver_prefix.size()),
                                                      label, input, options);
      trials.push_back({label, name, instance->facts.scale < 0, compact_result(result), seed,
                        best_values_[label], inputs});
    }
    return trials;
  }

  std::vector<std::string> solvers_;
  std::vector<std::uint64_t> seeds_;
  std::string best_path_;
  bool resumes_ = false;
  int shard_ = 0;  ///< From 0.
  int shard_count_ = 1;

  std::map<std::string, std::optional<double>> best_values_;
  std::optional<InputChecksums> checksums_;
  std::vector<Configuration> configurations_;
  std::set<std::string>
      seen_fingerprints_;  ///< Instances that a policy was trained or validated on.
  int seen_count_ = 0;
  std::set<Trial::Key> completed_keys_;
};

}  // namespace

std::unique_ptr<Command> make_compare_command(CLI::App& parser) {
  return std::make_unique<CompareCommand>(parser);
}

std::unique_ptr<Command> make_merge_command(CLI::App& parser) {
  return std::make_unique<MergeCommand>(parser);
}

}  // namespace graft::cli
