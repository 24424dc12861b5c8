#include "graft/search/space_instance.hpp"

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <format>
#include <gecode/minimodel.hh>
#include <sstream>

#include "graft/brancher/attachment.hpp"
#include "graft/brancher/brancher.hpp"

namespace graft {
namespace {

std::vector<std::string> make_variable_names(const Subproblem& subproblem) {
  const std::vector<Phase>& phases = subproblem.shared_data().phases;
  std::vector<std::string> names(subproblem.domains().size());
  for (int number = 0; number < length(phases); ++number) {
    const Phase& phase = phases[number];
    const std::string array = phase_name(phases, number);
    for (int i = 0; i < phase.count; ++i)
      names[phase.first(subproblem.domains()) + i] = std::format("{}[{}]", array, i);
  }
  return names;
}

Traits collect_traits(const Subproblem& root) {
  if (root.failed()) return {};
  const SharedModelData& shared_data = root.shared_data();
  const Gecode::Space& space = root.space();
  Traits traits;
  // All spaces of a front end that labels arrays are of one class.
  if (shared_data.array_of.empty())
    traits.insert("class " + boost::core::demangle(typeid(space).name()));
  for (const auto& [number, name] : shared_data.array_names) traits.insert("array " + name);
  for (const std::string& name : shared_data.constraint_names) traits.insert("constraint " + name);
  if (root.cost().exists())
    traits.insert(root.cost().negated() ? "objective to maximise" : "objective to minimise");
  return traits;
}

std::shared_ptr<const ModelDeclarations> collect_declarations(const Subproblem& root) {
  auto declared = std::make_shared<ModelDeclarations>();
  declared->policy = root.shared_data().policy;
  for (const UserFeature& feature : root.shared_data().features) {
    if (!std::ranges::contains(declared->feature_names, feature.name))
      declared->feature_names.push_back(feature.name);
  }
  for (Gecode::Branchers each(root.space(), Gecode::BrancherGroup::all); each(); ++each)
    declared->has_own_branchers |= !is_graft_brancher(each.brancher());
  return declared;
}

/// Whether the space has a float cost, or a constrain() with any effect.
bool has_hidden_objective(const Gecode::Space& solved) {
#ifdef GECODE_HAS_FLOAT_VARS
  if (dynamic_cast<const Gecode::FloatMinimizeSpace*>(&solved) != nullptr ||
      dynamic_cast<const Gecode::FloatMaximizeSpace*>(&solved) != nullptr) {
    return true;
  }
#endif
  const std::unique_ptr<Gecode::Space> copy(solved.clone());
  const unsigned int propagators = Gecode::PropagatorGroup::all.size(*copy);
  try {
    copy->constrain(solved);
  } catch (const Gecode::Exception&) {
    return true;  // It read an objective that no brancher assigns.
  }
  return copy->failed() || !copy->stable() ||
         Gecode::PropagatorGroup::all.size(*copy) != propagators;
}

}  // namespace

std::string phase_name(const std::vector<Phase>& phases, int number) {
  const std::string& name = phases[number].name;
  if (!name.empty() && std::ranges::count(phases, name, &Phase::name) == 1) return name;
  return phases.size() == 1 ? "x" : std::format("{}{}", name.empty() ? "x" : name, number + 1);
}

SpaceInstance::SpaceInstance(Source source) : source_(std::move(source)) {
  unused_ = source_.build();
  const Subproblem& root = *unused_;
  const SharedModelData& shared_data = root.shared_data();
  facts.has_objective = root.cost().exists();
  find_in_ = shared_data.find_in;
  if (!root.failed()) declarations_ = collect_declarations(root);
  if (shared_data.phases.size() == 1) graph_ = shared_data.phases[0].graph;
  facts.form = Form::values;
  facts.vertices = root.domains().size();
  facts.edges = graph_ ? graph_->edge_count() : 0;
  facts.names = make_variable_names(root);
  facts.traits = collect_traits(root);
  facts.scale = root.cost().negated() ? -1 : 1;
  facts.keeps_spaces = true;
  facts.uses_general_search = true;
  facts.steps_may_be_long = true;
}

void SpaceInstance::prepare(RootCache& cache) const {
  const std::scoped_lock lock(mutex_);
  cache.unpropagated = unused_ ? std::move(unused_) : source_.build();
}

SubproblemPtr SpaceInstance::root(const ModelOptions& options) const {
  RootCache own;
  RootCache* cache = !options.fresh ? &shared_ : options.cache != nullptr ? options.cache : &own;
  const std::scoped_lock lock(cache->mutex);
  if (!cache->root) {
    if (!cache->unpropagated) prepare(*cache);
    cache->root = std::move(cache->unpropagated);
    cache->root->shared_data().probe_budget = options.probe_budget;
    cache->root->status();
  }
  if (cache == &own) return std::move(own.root);
  SubproblemPtr clone = cache->root->clone();
  if (!options.fresh) clone->forget_history();
  return clone;
}

std::optional<double> SpaceInstance::objective_of(const CostedSolution& found) const {
  if (!facts.has_objective && has_hidden_objective(*found.space)) {
    throw InputError(
        "the model's constrain() asks for better solutions, but graft cannot see its objective; "
        "name one integer variable with graft::minimize(*this, objective) or graft::maximize()");
  }
  // Fixing an open cost gives a solution only if no propagator can still fail.
  if (facts.has_objective && find_in_(*found.space).shared_data().cost_was_left_open &&
      has_open_constraints(*found.space)) {
    throw InputError(
        "the model's branchers leave its cost and some of its constraints undecided; branch on "
        "the other variables too, with graft::branch() or Gecode::branch()");
  }
  return facts.objective(found.cost);
}

std::string SpaceInstance::print(const Gecode::Space& solved) const {
  std::ostringstream text;
  if (source_.print) source_.print(solved, text);
  return text.str();
}

}  // namespace graft
