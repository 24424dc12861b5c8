#include "graft/minizinc/builder.hpp"

#include "graft/brancher/attachment.hpp"
#include "graft/minizinc/floats/brancher.hpp"
#include "graft/minizinc/model_graph.hpp"

namespace graft::flatzinc {
namespace {

/// For each variable of `phase`, the model's array that holds it, or else `fallback`. An annotation
/// often concatenates several arrays. A constant counts with the variable before it or, at the
/// start, with the first.
std::vector<int> label_arrays(const FlatModel& model, const Decisions& phase, int fallback) {
  std::vector<int> labels(phase.sources.size(), fallback);
  bool has_variable = false;
  for (int i = 0; i < length(labels); ++i) {
    if (phase.ints.size() > 0 ? phase.ints[i].assigned() : phase.bools[i].assigned()) {
      if (i > 0) labels[i] = labels[i - 1];
      continue;
    }
    const int source = phase.sources[i];
    if (source < model.get_first_variable(Type::set) && model.variables[source].array >= 0)
      labels[i] = model.variables[source].array;
    if (!std::exchange(has_variable, true)) std::fill_n(labels.begin(), i, labels[i]);
  }
  return labels;
}

void describe_subproblem(FlatSpace& space, const std::vector<Decisions>& phases) {
  const FlatModel& model = space.model();
  Subproblem& subproblem = attached_subproblem(space);
  for (const Decisions& phase : phases) {
    phase.ints.size() == 0 ? subproblem.add_phase(phase.bools, {.graph = phase.graph})
                           : subproblem.add_phase(phase.ints, {.graph = phase.graph});
  }
  SharedModelData& shared_data = subproblem.shared_data();
  std::vector<int> sources(subproblem.domains().size());
  shared_data.array_of.resize(sources.size());
  for (int index = 0; index < length(phases); ++index) {
    const int first = shared_data.phases[index].first(subproblem.domains());
    std::ranges::copy(phases[index].sources, sources.begin() + first);
    std::ranges::copy(label_arrays(model, phases[index], -1 - index),
                      shared_data.array_of.begin() + first);
  }
  for (int index = 0; index < length(model.array_names); ++index)
    shared_data.array_names[index] = model.array_names[index];
  if (model.has_integer_objective())
    subproblem.set_cost({space.get_integer(model.objective), model.goal == Goal::maximize});
  shared_data.own_branchers_are_defaults =
      std::ranges::none_of(list_search_annotations(model), is_variable_search);
  set_flatzinc_graph(subproblem, space, sources);
}

}  // namespace

BuiltSpace build_space(const FlatModel& model, FreeSearch free, int seed) {
  BuiltSpace built{std::make_unique<FlatSpace>(model, Gecode::Rnd(seed))};
  FlatSpace& space = *built.space;
  if (space.failed()) return built;
  built.overflow = OverflowAnalysis::analyze(space);
  const bool annotated = !std::ranges::all_of(model.search, is_warm_start);
  built.is_free =
      (free == FreeSearch::always || (free == FreeSearch::unless_annotated && !annotated)) &&
      !model.has_float_objective();
  space.post_constraints();
  if (space.failed()) return built;

  built.phases = read_learned_searches(space);
  if (built.phases.empty() && built.is_free) built.phases = infer_decisions(space);
  if (!built.phases.empty()) describe_subproblem(space, built.phases);
  return built;
}

void post_search(const BuiltSpace& built, const std::function<void(int)>& post_learned,
                 Gecode::FlatZinc::FlatZincOptions& options, bool enumerates) {
  FlatSpace& space = *built.space;
  if (space.failed()) return;
  const FlatModel& model = space.model();
  std::vector<Annotation> searches;
  std::vector<Annotation> settings;  // Gecode forgets these between calls, so they come last.
  int learned_count = 0;
  for (Annotation& annotation : list_search_annotations(model)) {
    if (built.is_free && is_warm_start(annotation)) continue;
    if (annotation.is_call(annotation_name)) {
      space.post_annotations(std::exchange(searches, {}), options);
      post_learned(learned_count++);
      continue;
    }
    const bool is_setting =
        annotation.is_call("relax_and_reconstruct") || annotation.text.ends_with("_default_search");
    (is_setting ? settings : searches).push_back(std::move(annotation));
  }
  searches.append_range(settings);
  space.post_annotations(searches, options, true);
  space.finish_posting();

  // With an integer objective, Gecode's default branchers cover these variables.
  if (!model.has_integer_objective() && (!enumerates || model.has_floats()))
    space.post_branchers_on([](const Variable& x) { return !x.is_output && x.definition < 0; });
  if (!model.has_floats()) return;
  space.post_branchers_on([](const Variable& x) { return x.definition >= 0; });
  const auto is_printed_float = [](const Variable& x) {
    return x.is_output && x.type == Type::real;
  };
  post_float_brancher(space, enumerates && std::ranges::any_of(model.variables, is_printed_float));
}

}  // namespace graft::flatzinc
