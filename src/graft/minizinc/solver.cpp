#include "graft/minizinc/solver.hpp"

#include <algorithm>
#include <format>
#include <iostream>

#include "graft/base/error.hpp"
#include "graft/base/files.hpp"
#include "graft/base/stopwatch.hpp"
#include "graft/brancher/attachment.hpp"
#include "graft/brancher/brancher.hpp"
#include "graft/encodings/stock.hpp"
#include "graft/minizinc/free_search.hpp"
#include "graft/minizinc/guards/overflow.hpp"
#include "graft/minizinc/policy_paths.hpp"

namespace graft::flatzinc {
namespace {

/// Posts a learned search with the policy of `--policy`, or else the one that it names.
void post_learned_search(Subproblem& subproblem, int phase, const Decisions& search,
                         const SolverOptions& options, bool varies,
                         const std::shared_ptr<NetworkUse>& use) try {
  const std::optional<Policy> policy =
      options.policy.value() != nullptr ? Policy::load(options.policy.value()) : search.policy;
  if (!policy && !search.policy_name.empty())
    throw InputError("{}", search.describe_missing_policy());
  if (!policy) throw InputError("learned_search needs a policy");
  Strategy strategy{std::make_shared<const Scorer>(
      network_scorer(search.get_encoding(policy->schema), *policy, use))};
  if (varies) strategy.restart_seed = options.seed();
  strategy.try_first = true;
  post_brancher(subproblem.space(), subproblem, phase, strategy);
} catch (const InputError& error) {
  throw InputError(
      "{}. Train one on a directory of data files, then name it:\n"
      "    graft train MODEL.mzn --instances DIRECTORY -o my.policy\n"
      "    minizinc --solver graft --policy my.policy MODEL.mzn DATA.dzn",
      error.what());
}

/// Whether the search restarts without neighbourhoods, so that only noise can make its runs differ.
/// The brancher cannot be left to tell: branch and bound may look to it like a restart.
bool repeats_its_runs(const FlatModel& model, const SolverOptions& options) {
  bool restarts = options.restart() != Gecode::RM_NONE;
  for (const Annotation& annotation : model.search) {
    if (annotation.is_call("relax_and_reconstruct")) return false;
    restarts = restarts || annotation.text.starts_with("restart_");
  }
  return restarts;
}

void post_annotated_search(const BuiltSpace& built, SolverOptions& options,
                           const std::shared_ptr<NetworkUse>& use) {
  const FlatModel& model = built.space->model();
  Subproblem* subproblem = built.phases.empty() ? nullptr : &attached_subproblem(*built.space);
  const bool varies = repeats_its_runs(model, options);
  const auto post_learned = [&](int phase) {
    // Gecode's default search replaces it in listing the solutions of a free search.
    if (choose_free_search(options) == FreeSearch::always && options.policy.value() == nullptr)
      return;
    constexpr int max_clone_count = 64;
    options.suggest_copy_distance(length(built.phases[phase].sources) / max_clone_count);
    post_learned_search(*subproblem, phase, built.phases[phase], options, varies, use);
  };
  post_search(built, post_learned, options, model.goal == Goal::satisfy && options.enumerates());
  // The stock encodings do not read the model graph.
  const auto reads_own_graph = [](const Decisions& search) {
    return !search.policy || find_stock_encoding(search.policy->schema) != nullptr;
  };
  if (subproblem != nullptr && options.policy.value() == nullptr &&
      std::ranges::all_of(built.phases, reads_own_graph)) {
    subproblem->stop_observing();
  }
}

/// One run of the solver on one file.
class Solver {
 public:
  Solver(SolverOptions& options, std::ostream& out, const Stopwatch& clock,
         std::stop_token interrupt)
      : options_(options), out_(out), clock_(clock), interrupt_(std::move(interrupt)) {}

  void solve_file(const std::string& path) {
    if (interrupt_.stop_possible() || options_.time_limit > 0) printer_.start_watchdog(must_stop_);
    const FreeSearch free = choose_free_search(options_);
    model_ = parse_flatzinc(read_file(path, std::numeric_limits<int>::max()), path);
    BuiltSpace built = build_space(*model_, free, options_.seed());
    if (built.overflow) built.overflow->check_optimum_fits();
    setup_seconds_ = clock_.seconds();
    built.is_free && !built.space->failed() ? search_freely(std::move(built))
                                            : search_as_written(built);
    if (options_.mode() == Gecode::SM_STAT) print_statistics();
  }

 private:
  void search_as_written(const BuiltSpace& built) {
    if (!built.space->failed()) {
      if (options_.brancher.value() != nullptr || options_.target.value() != nullptr)
        throw InputError("--brancher and --target need an integer objective, or none");
      if (built.phases.empty() && options_.policy.value() != nullptr)
        std::cerr << "--policy has no effect: this search has no learned_search annotation\n";
    }
    post_annotated_search(built, options_, use_);
    statistics_ = run_gecode_search(built, options_, must_stop_, printer_);
  }

  void search_freely(BuiltSpace built) {
    const std::shared_ptr<const OverflowAnalysis> overflow = built.overflow;
    statistics_.propagator_count = Gecode::PropagatorGroup::all.size(*built.space);
    SolveOptions limits;
    limits.time_limit =
        options_.time_limit > 0 ? std::max(1e-6, options_.time_limit - clock_.seconds()) : 0;
    limits.interrupt = interrupt_;
    const Result result = run_free_search(std::move(built), options_, limits, printer_);
    statistics_.solution_count = std::ssize(result.improvements);
    statistics_.engine.node = result.nodes;
    statistics_.engine.fail = result.failures;
    use_->calls = result.network_calls;
    use_->seconds = result.network_seconds;
    printer_.flush();
    if (model_->goal == Goal::satisfy && result.space) {
      if (!options_.enumerates()) return printer_.finish(false);
      return list_other_solutions(
          format_complete_solution(static_cast<const FlatSpace&>(*result.space)));
    }
    const bool ended = result.status == Status::optimal || result.status == Status::infeasible;
    printer_.finish(ended && (!overflow || confirm_proof(*overflow, result.objective, result.nodes,
                                                         must_stop_)));
  }

  /// graft's search ends at the first solution of a satisfaction problem, so a depth-first search
  /// without restarts lists the rest.
  void list_other_solutions(const std::string& first) {
    const BuiltSpace built = build_space(*model_, FreeSearch::never, options_.seed());
    options_.suggest_copy_distance(get_copy_distance(*model_));
    post_annotated_search(built, options_, use_);
    options_.restart(Gecode::RM_NONE);
    const Gecode::Search::Statistics earlier = statistics_.engine;
    statistics_ = run_gecode_search(built, options_, must_stop_, printer_, first);
    statistics_.engine += earlier;
  }

  void print_statistics() const {
    const auto print = [&](const char* name, const auto& value) {
      out_ << std::format("%%%mzn-stat: {}={}\n", name, value);
    };
    const auto format_seconds = [](double value) { return std::format("{:.6f}", value); };
    print("initTime", format_seconds(setup_seconds_));
    print("solveTime", format_seconds(clock_.seconds() - setup_seconds_));
    print("solutions", statistics_.solution_count);
    print("variables", model_->get_first_variable(Type::real));
    print("propagators", statistics_.propagator_count);
    print("nodes", statistics_.engine.node);
    print("failures", statistics_.engine.fail);
    if (statistics_.engine.propagate > 0) {  // Only Gecode's engines count these.
      print("propagations", statistics_.engine.propagate);
      print("restarts", statistics_.engine.restart);
      print("peakDepth", statistics_.engine.depth);
    }
    print("networkCalls", use_->calls.load());
    print("networkTime", format_seconds(use_->seconds.load()));
    out_ << "%%%mzn-stat-end\n";
  }

  SolverOptions& options_;
  std::ostream& out_;
  const Stopwatch& clock_;
  std::stop_token interrupt_;
  const std::function<bool()> must_stop_ = [this] {
    return interrupt_.stop_requested() ||
           (options_.time_limit > 0 && clock_.seconds() > options_.time_limit);
  };
  std::shared_ptr<const FlatModel> model_;
  SolutionPrinter printer_{out_};
  std::shared_ptr<NetworkUse> use_ = std::make_shared<NetworkUse>();
  SearchStatistics statistics_;
  double setup_seconds_ = 0;
};

}  // namespace

void run_solver(int argc, char** argv, std::ostream& out, CatchInterrupts catch_interrupts) {
  const Stopwatch clock;
  SolverOptions options;
  options.parse_and_validate(argc, argv);
  for (const std::string_view word : std::span(argv, argc).subspan(1)) {
    if (word.starts_with('-') && word.size() > 1)
      throw InputError("unknown option '{}'; --help lists the options", word);
  }
  if (options.policy.value() != nullptr)
    options.policy.value(resolve_option_policy_path(options.policy.value()).c_str());
  if (argc != 2) {
    throw InputError("usage: fzn-graft [OPTION...] FILE.fzn; --help lists the options");
  }
  const std::string path = argv[1];
  if (options.output() != nullptr) throw InputError("fzn-graft has no -o; redirect its output");
  if (options.mode() != Gecode::SM_SOLUTION && options.mode() != Gecode::SM_STAT) {
    throw InputError("fzn-graft has only the modes 'solution' and 'stat'");
  }
  const std::stop_token interrupted = options.interrupt() ? catch_interrupts() : std::stop_token();
  run_with_flatzinc_errors(path,
                           [&] { Solver(options, out, clock, interrupted).solve_file(path); });
  if (!out.flush()) throw std::runtime_error("cannot write to standard output");
}

}  // namespace graft::flatzinc
