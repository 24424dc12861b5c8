#include "graft/minizinc/search.hpp"

#include <unordered_set>

#include "graft/base/error.hpp"
#include "graft/minizinc/floats/evaluation.hpp"
#include "graft/minizinc/model/descriptions.hpp"

namespace graft::flatzinc {
namespace {

using Engine = Gecode::Search::Base<FlatSpace>;

/// Stops an engine on request, or after a number of nodes or failures; zero is no limit.
struct SearchLimits : Gecode::Search::Stop {
  SearchLimits(const std::function<bool()>& must_stop, std::uint64_t node_limit,
               std::uint64_t failure_limit)
      : must_stop(must_stop), node_limit(node_limit), failure_limit(failure_limit) {}

  bool stop(const Gecode::Search::Statistics& run,
            const Gecode::Search::Options& /*options*/) override {
    const bool is_reached = (node_limit > 0 && earlier.node + run.node > node_limit) ||
                            (failure_limit > 0 && earlier.fail + run.fail > failure_limit) ||
                            must_stop();
    if (is_reached) has_stopped = true;
    return is_reached;
  }

  const std::function<bool()>& must_stop;
  std::uint64_t node_limit;
  std::uint64_t failure_limit;
  Gecode::Search::Statistics earlier;  ///< What previous engines have used.
  std::atomic<bool> has_stopped = false;
};

class GecodeSearch {
 public:
  GecodeSearch(const BuiltSpace& built, const SolverOptions& options,
               const std::function<bool()>& must_stop, SolutionPrinter& printer)
      : built_(built),
        model_(built.space->model()),
        options_(options),
        printer_(printer),
        limits_(must_stop, options.node_limit, options.failure_limit) {}

  SearchStatistics run(const std::optional<std::string>& printed) {
    if (printed) printed_.insert(*printed);
    statistics_.solution_count = std::ssize(printed_);
    FlatSpace& root = *built_.space;
    root.step = options_.step();
    Outcome outcome = Outcome::exhausted;
    if (root.status(statistics_.engine) != Gecode::SS_FAILED) {
      statistics_.propagator_count = Gecode::PropagatorGroup::all.size(root);
      const bool restarts = options_.restart() != Gecode::RM_NONE;
      outcome =
          model_.goal == Goal::satisfy ? explore<Gecode::DFS>(root, restarts) : optimize(restarts);
      if (outcome == Outcome::repeated) outcome = explore<Gecode::DFS>(root, false);
    } else {
      ++statistics_.engine.fail;
    }
    printer_.finish(outcome == Outcome::exhausted && holds_beyond_limits());
    return statistics_;
  }

 private:
  enum class Outcome : std::uint8_t { exhausted, stopped, repeated };

  /// With nonlinear float constraints, the search exhausts a coarse gap before each finer one.
  /// Otherwise it would spend its time on the last digits in the first box that it visits.
  Outcome optimize(bool restarts) {
    const auto is_nonlinear = [](const FlatZincConstraint& constraint) {
      return constraint.predicate->function != nullptr;
    };
    if (model_.has_float_objective() && std::ranges::any_of(model_.constraints, is_nonlinear) &&
        !FloatEvaluator(model_).decisions().empty()) {
      for (const double gap : {1e-1, 1e-2, 1e-3, 1e-5, 1e-7}) {
        const Outcome outcome = explore<Gecode::BAB>(*clone_root(gap), restarts);
        if (outcome != Outcome::exhausted || !best_) return outcome;
      }
      return explore<Gecode::BAB>(*clone_root(built_.space->relative_gap), restarts);
    }
    return explore<Gecode::BAB>(*built_.space, restarts);
  }

  std::unique_ptr<FlatSpace> clone_root(double relative_gap) const {
    std::unique_ptr<FlatSpace> root(static_cast<FlatSpace*>(built_.space->clone()));
    root->relative_gap = relative_gap;
    if (best_) root->constrain(*best_);
    return root;
  }

  template <template <class> class Plain>
  Outcome explore(FlatSpace& root, bool restarts) {
    Gecode::Search::Options engine_options;
    engine_options.stop = &limits_;
    engine_options.c_d = options_.c_d();
    engine_options.a_d = options_.a_d();
    engine_options.threads = options_.threads();
    // Parallel branch and bound can keep no-goods that hold only under a bound that it discards.
    const bool keeps_nogoods = options_.nogoods() && (model_.goal == Goal::satisfy ||
                                                      engine_options.expand().threads == 1);
    engine_options.nogoods_limit = keeps_nogoods ? options_.nogoods_limit() : 0;
    limits_.earlier = statistics_.engine;
    std::unique_ptr<Engine> engine;
    if (restarts) {
      engine_options.cutoff = make_restart_cutoff(options_).release();
      engine = std::make_unique<Gecode::RBS<FlatSpace, Plain>>(&root, engine_options);
    } else {
      engine = std::make_unique<Plain<FlatSpace>>(&root, engine_options);
    }
    const Outcome outcome = model_.goal == Goal::satisfy ? print_solutions(*engine, restarts)
                                                         : record_improvements(*engine);
    statistics_.engine += engine->statistics();
    return outcome;
  }

  Outcome record_improvements(Engine& engine) {
    constexpr double unbounded = 1e300;
    while (FlatSpace* solution = engine.next()) {
      best_.reset(solution);
      if (std::abs(best_->get_objective_value()) > unbounded) {
        throw InputError("{}: {} improves without limit, so there is no optimum. Give it a bound",
                         model_.source, describe_variable(model_, model_.objective.variable));
      }
      ++statistics_.solution_count;
      printer_.hold(best_);
      if (options_.prints_improvements()) printer_.flush();
    }
    return engine.stopped() ? Outcome::stopped : Outcome::exhausted;
  }

  /// Restarts find the first solutions sooner, but return to them and never finish. So they end at
  /// the first repetition, and one plain search lists the rest.
  Outcome print_solutions(Engine& engine, bool restarts) {
    const int solution_limit = options_.solutions() < 0 ? 1 : options_.solutions();
    while (const std::unique_ptr<FlatSpace> solution{engine.next()}) {
      const std::optional<std::string> text = format_solution(*solution, &limits_);
      if (!text && limits_.has_stopped) return Outcome::stopped;
      if (!text || printed_.contains(*text)) {
        if (restarts) return Outcome::repeated;
        continue;
      }
      // A model with floats branches on all variables, so its output can repeat too.
      if (restarts || model_.has_floats()) printed_.insert(*text);
      printer_.print_solution(*text);
      if (++statistics_.solution_count == solution_limit) return Outcome::stopped;
    }
    if (engine.stopped()) return Outcome::stopped;
    return restarts && !printed_.empty() ? Outcome::repeated : Outcome::exhausted;
  }

  /// Whether the complete search within Gecode's limits holds for the model as it is written.
  bool holds_beyond_limits() {
    if (!built_.overflow) return true;
    printer_.flush();
    const auto best = best_ ? std::optional(best_->get_objective_value()) : std::nullopt;
    return confirm_proof(*built_.overflow, best, statistics_.engine.node, limits_.must_stop);
  }

  const BuiltSpace& built_;
  const FlatModel& model_;
  const SolverOptions& options_;
  SolutionPrinter& printer_;
  SearchLimits limits_;
  SearchStatistics statistics_;
  std::shared_ptr<const FlatSpace> best_;
  std::unordered_set<std::string> printed_;  ///< The solutions that the engine may find again.
};

}  // namespace

std::unique_ptr<Gecode::Search::Cutoff> make_restart_cutoff(
    const Gecode::FlatZinc::FlatZincOptions& options) {
  if (options.restart() == Gecode::RM_NONE) return nullptr;
  // The first run ends at its first failure, so that neighbourhoods with a given start begin.
  return std::make_unique<Gecode::Search::CutoffAppend>(new Gecode::Search::CutoffConstant(0), 1,
                                                        Gecode::Driver::createCutoff(options));
}

bool confirm_proof(const OverflowAnalysis& overflow, std::optional<double> best,
                   std::uint64_t node_count, const std::function<bool()>& must_stop) {
  // The proof may have to repeat the search with weaker propagation, but must terminate.
  SearchLimits limits(must_stop, 100'000 + (10 * node_count), 0);
  const auto gap = overflow.find_proof_gap(best, limits);
  if (gap && !(gap->stopped && must_stop())) throw InputError("{}", gap->message);
  return !gap;
}

SearchStatistics run_gecode_search(const BuiltSpace& built, const SolverOptions& options,
                                   const std::function<bool()>& must_stop, SolutionPrinter& printer,
                                   const std::optional<std::string>& printed) {
  return GecodeSearch(built, options, must_stop, printer).run(printed);
}

}  // namespace graft::flatzinc
