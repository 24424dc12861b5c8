#include "graft/minizinc/instance.hpp"

#include "graft/base/error.hpp"
#include "graft/brancher/attachment.hpp"
#include "graft/brancher/brancher.hpp"
#include "graft/minizinc/guards/overflow.hpp"
#include "graft/minizinc/search.hpp"

namespace graft::flatzinc {
namespace {

/// graft's searches cannot ask afterwards whether Gecode's limits hid a better solution. So this
/// looks for any solution, and throws InputError unless all better ones are within the limits.
void check_proofs_hold(const FlatModel& model) {
  const BuiltSpace built = build_space(model, FreeSearch::never);
  Gecode::FlatZinc::FlatZincOptions options("");
  post_search(built, [](int /*phase*/) {}, options);
  Gecode::Search::FailStop stop(100'000);
  Gecode::Search::Options limited;
  limited.stop = &stop;
  const std::unique_ptr<FlatSpace> first(Gecode::dfs(built.space.get(), limited));
  if (first && model.goal == Goal::satisfy) return;
  const auto best = first ? std::optional(first->get_objective_value()) : std::nullopt;
  if (const auto gap = built.overflow->find_proof_gap(best, stop))
    throw InputError("{}", gap->message);
}

/// Builds the spaces of one model. The first call also validates it.
struct SpaceFactory {
  SubproblemPtr build_root() {
    SubproblemPtr root;
    run_with_flatzinc_errors(model->source, [&] {
      BuiltSpace built = build_space(*model, FreeSearch::always);
      if (!std::exchange(is_validated, true)) validate_space(built);
      root = adopt_built_space(std::move(built), options);
    });
    return root;
  }

  void validate_space(const BuiltSpace& built) {
    if (built.overflow) check_proofs_hold(*model);
    if (!built.space->failed() && !built.is_free) {
      throw InputError(
          "{}: graft's own search needs an integer objective; use minizinc --solver graft",
          model->source);
    }
    named = find_named_policy(built.phases);
    // This is no error, because the command may be the one that trains it.
    for (const Decisions& phase : built.phases) {
      if (std::string note = phase.describe_missing_policy(); !note.empty())
        notes.push_back(std::move(note));
    }
  }

  std::shared_ptr<const FlatModel> model;
  Gecode::FlatZinc::FlatZincOptions options{""};
  bool is_validated = false;
  std::optional<NamedPolicy> named;
  std::vector<std::string> notes;
};

}  // namespace

std::optional<NamedPolicy> find_named_policy(const std::vector<Decisions>& phases) {
  if (phases.size() != 1 || !phases[0].policy) return std::nullopt;
  phases[0].get_encoding(phases[0].policy->schema);
  return NamedPolicy{phases[0].policy_name, *phases[0].policy};
}

SubproblemPtr adopt_built_space(BuiltSpace built, Gecode::FlatZinc::FlatZincOptions& options) {
  FlatSpace& space = *built.space;
  if (space.failed()) return Subproblem::failure();
  // These branchers are placeholders until a Branching is posted.
  Subproblem& subproblem = attached_subproblem(space);
  const auto post_placeholder = [&](int phase) {
    post_brancher(space, subproblem, phase, {no_preference()});
  };
  const bool has_learned_search =
      std::ranges::contains(space.model().search, annotation_name, &Annotation::text);
  for (int phase = 0; !has_learned_search && phase < length(built.phases); ++phase)
    post_placeholder(phase);
  post_search(built, post_placeholder, options);
  return adopt(std::move(built.space));
}

std::unique_ptr<SpaceInstance> make_flatzinc_instance(std::string text, const std::string& source,
                                                      std::optional<NamedPolicy>& named) {
  const auto factory = std::make_shared<SpaceFactory>();
  factory->model = parse_flatzinc(text, source);
  const auto print = [](const Gecode::Space& solved, std::ostream& out) {
    out << format_complete_solution(static_cast<const FlatSpace&>(solved));
  };
  auto instance = std::make_unique<SpaceInstance>(
      SpaceInstance::Source{[factory] { return factory->build_root(); }, print, std::move(text),
                            [factory] { return make_restart_cutoff(factory->options); }});
  // The decisions are numbered from 1, since names like x[0] would pass for the model's own.
  instance->facts.names.clear();
  instance->facts.notes = factory->notes;
  named = factory->named;
  return instance;
}

}  // namespace graft::flatzinc
