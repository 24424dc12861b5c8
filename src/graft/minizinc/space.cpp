#include "graft/minizinc/space.hpp"

#include <algorithm>
#include <format>
#include <iostream>

#include "graft/base/error.hpp"
#include "graft/minizinc/floats/precision.hpp"
#include "graft/minizinc/gecode_ast.hpp"
#include "graft/minizinc/guards/guards.hpp"
#include "graft/minizinc/guards/limits.hpp"
#include "graft/minizinc/guards/wide_search.hpp"
#include "graft/minizinc/model/descriptions.hpp"
#include "graft/minizinc/model/output.hpp"

namespace graft::flatzinc {

namespace fz = Gecode::FlatZinc;

FlatSpace::FlatSpace(const FlatModel& model, Gecode::Rnd random)
    : FlatZincSpace(random), model_(&model) {
  check_constant_limits(model);
  init(model.count_variables(Type::integer), model.count_variables(Type::boolean),
       model.count_variables(Type::set), model.count_variables(Type::real));
  step = 0;
  _method = model.goal == Goal::satisfy ? SAT : model.goal == Goal::minimize ? MIN : MAX;
  _optVarIsInt = !model.has_float_objective();
  _optVar = _method == SAT ? -1 : model.get_local_index(model.objective);
  for (int index = 0; const Variable& variable : model.variables) {
    const int i = model.get_local_index({.variable = index++, .type = variable.type});
    const bool is_empty = variable.type == Type::real
                              ? variable.min > variable.max
                              : variable.type != Type::set && model.sets[variable.domain].empty();
    if (is_empty) {
      fail();
      return;
    }
    if (variable.type == Type::real) {
      fv[i] = Gecode::FloatVar(*this, std::clamp(variable.min, -max_float, max_float),
                               std::clamp(variable.max, -max_float, max_float));
      continue;
    }
    const IntSet& domain = model.sets[variable.domain];
    if (variable.type == Type::integer) {
      iv[i] = Gecode::IntVar(*this, to_gecode_set(domain));
      aliasBool2Int(i, -1);
    } else if (variable.type == Type::boolean) {
      bv[i] = Gecode::BoolVar(*this, domain.contains(0) ? 0 : 1, domain.contains(1) ? 1 : 0);
    } else {
      sv[i] = Gecode::SetVar(*this, Gecode::IntSet::empty,
                             to_gecode_set(domain, Gecode::Set::Limits::max));
    }
  }
}

FlatSpace::FlatSpace(FlatSpace& other)
    : FlatZincSpace(other),
      relative_gap(other.relative_gap),
      model_(other.model_),
      trail_(*this, other.trail_),
      float_values_(other.float_values_),
      best_float_objective_(other.best_float_objective_) {}

Gecode::Space* FlatSpace::copy() { return new FlatSpace(*this); }

Gecode::IntVar FlatSpace::get_integer(const Operand& x) {
  if (!x.is_variable()) return {*this, x.get_constant<int>(), x.get_constant<int>()};
  return x.type == Type::integer ? iv[x.variable] : Gecode::channel(*this, get_boolean(x));
}

Gecode::BoolVar FlatSpace::get_boolean(const Operand& x) {
  if (!x.is_variable()) return {*this, x.get_constant<int>(), x.get_constant<int>()};
  return bv[model_->get_local_index(x)];
}

Gecode::SetVar FlatSpace::get_set(const Operand& x) {
  if (x.is_variable()) return sv[model_->get_local_index(x)];
  const Gecode::IntSet elements = to_gecode_set(model_->sets[x.value]);
  return {*this, elements, elements};
}

Gecode::FloatVar FlatSpace::get_float(const Operand& x) {
  if (x.is_variable()) return fv[model_->get_local_index(x)];
  return {*this, x.get_constant<double>(), x.get_constant<double>()};
}

Gecode::IntVarArgs FlatSpace::get_integers(const Argument& x) {
  Gecode::IntVarArgs variables;
  for (const Operand& element : x) variables << get_integer(element);
  return variables;
}

Gecode::BoolVarArgs FlatSpace::get_booleans(const Argument& x) {
  Gecode::BoolVarArgs variables;
  for (const Operand& element : x) variables << get_boolean(element);
  return variables;
}

Interval FlatSpace::get_bounds(const Operand& x) const {
  if (!x.is_variable()) return {x.value, x.value};
  const int i = model_->get_local_index(x);
  return x.type == Type::integer ? Interval{iv[i].min(), iv[i].max()}
                                 : Interval{bv[i].min(), bv[i].max()};
}

void FlatSpace::post_constraints(const std::function<bool(const FlatZincConstraint&)>& filter) {
  for (const FlatZincConstraint* constraint : list_in_posting_order(*model_)) {
    const auto make_error = [&](std::string_view cause) {
      return InputError("{}: {} {}", model_->source, describe_constraint(*model_, *constraint),
                        cause);
    };
    const auto make_limit_error = [&](const std::string& limit) {
      return make_error(std::format(
          "needs numbers beyond {}. Give its variables tighter bounds or scale the model's numbers "
          "down",
          limit));
    };
    try {
      if (!failed() && (!filter || filter(*constraint))) post_guarded(*this, *constraint);
    } catch (const Gecode::Int::OutOfLimits&) {
      throw make_limit_error(describe_limit(Type::integer));
    } catch (const Gecode::Set::OutOfLimits&) {
      throw make_limit_error(describe_limit(Type::set));
    } catch (const Gecode::Exception& error) {
      throw make_error(std::format("is refused by Gecode: {}", error.what()));
    }
  }
}

void FlatSpace::post_annotations(Annotations annotations, fz::FlatZincOptions& options,
                                 bool add_defaults) {
  const auto is_wide = [&](const Annotation& search) { return is_wide_search(*this, search); };
  while (true) {
    const auto wide = std::ranges::find_if(annotations, is_wide);
    if (wide == annotations.end()) break;
    call_create_branchers({annotations.begin(), wide}, options, false);
    post_wide_search(*this, *wide, options);
    annotations = {wide + 1, annotations.end()};
  }
  call_create_branchers(annotations, options, add_defaults);
}

void FlatSpace::call_create_branchers(Annotations annotations, fz::FlatZincOptions& options,
                                      bool add_defaults) {
  if (annotations.empty() && !add_defaults) return;
  // Gecode adds default branchers for the objective, and for each variable that lacks one of its
  // two flags, "introduced" and "defined". Without an objective, it would search the variables with
  // only the first flag in a nested engine, which ignores limits and discards their values.
  const bool branches_on_objective = add_defaults && model_->has_integer_objective();
  const std::array flags{&iv_introduced, &bv_introduced, &sv_introduced, &fv_introduced};
  for (std::vector<bool>* type_flags : flags) type_flags->clear();
  fz::Printer printer;  // Gecode reads a name for each variable, which only Gist shows.
  for (const Variable& x : model_->variables) {
    const bool is_skipped = !add_defaults || x.type == Type::real;
    std::vector<bool>& type_flags = *flags[static_cast<int>(x.type)];
    type_flags.push_back(is_skipped || !x.is_output);
    type_flags.push_back(is_skipped || !branches_on_objective || x.definition >= 0);
    if (x.type == Type::integer && add_defaults) printer.addIntVarName("");
    if (x.type == Type::boolean && add_defaults) printer.addBoolVarName("");
    if (x.type == Type::set && add_defaults) printer.addSetVarName("");
  }
  bv_introduced.resize(2 * static_cast<std::size_t>(bv.size()), true);
  const Meth method = std::exchange(_method, branches_on_objective ? _method : SAT);
  createBranchers(printer, to_gecode_ast(*model_, annotations).get(), options, false, std::cerr);
  _method = method;
}

void FlatSpace::finish_posting() {
  const int boolean_count = model_->count_variables(Type::boolean);
  trail_ = ValueTrail(*this, iv, Gecode::BoolVarArray(*this, bv.slice(0, 1, boolean_count)));
  Gecode::IntVarArgs objective;
  if (model_->has_integer_objective()) objective << iv[std::exchange(_optVar, 0)];
  iv = Gecode::IntVarArray(*this, objective);
  bv = Gecode::BoolVarArray();
}

void FlatSpace::post_branchers_on(const std::function<bool(const Variable&)>& filter) {
  using namespace Gecode;
  // Defined variables are mostly the controls of entailed half reifications, which may be true.
  std::array<BoolVarArgs, 2> booleans;
  IntVarArgs integers;
  SetVarArgs sets;
  for (const auto& [x, index] : trail_.integers()) {
    if (!x.assigned() && filter(model_->variables[index])) integers << x;
  }
  for (const auto& [x, index] : trail_.booleans()) {
    const Variable& variable = model_->variables[index];
    if (!x.assigned() && filter(variable)) booleans[variable.definition < 0 ? 0 : 1] << x;
  }
  for (int i = 0; i < sv.size(); ++i) {
    if (filter(model_->variables[model_->get_first_variable(Type::set) + i])) sets << sv[i];
  }
  constexpr double decay = 0.99;  // As in Gecode's default branchers.
  if (integers.size() > 0) branch(*this, integers, INT_VAR_AFC_SIZE_MAX(decay), INT_VAL_MIN());
  if (booleans[0].size() > 0) branch(*this, booleans[0], BOOL_VAR_AFC_MAX(decay), BOOL_VAL_MIN());
  if (sets.size() > 0) branch(*this, sets, SET_VAR_AFC_SIZE_MAX(decay), SET_VAL_MIN_INC());
  if (booleans[1].size() > 0) branch(*this, booleans[1], BOOL_VAR_NONE(), BOOL_VAL_MAX());
}

std::optional<Assignment> FlatSpace::get_assignment() const {
  Assignment assignment{std::vector<int>(model_->get_first_variable(Type::set)), {}, float_values_};
  if (!trail_.read_values(assignment.integers) || !sv.assigned()) return std::nullopt;
  for (const Gecode::SetVar& set : sv) {
    std::vector<Interval> ranges;
    for (Gecode::SetVarGlbRanges range(set); range(); ++range)
      ranges.push_back({range.min(), range.max()});
    assignment.sets.emplace_back(std::move(ranges));
  }
  return assignment;
}

double FlatSpace::get_objective_value() const {
  return optVarIsInt() ? iv[optVar()].val() : float_values_[optVar()];
}

bool FlatSpace::is_improvement(double value) const {
  if (!best_float_objective_) return true;
  return method() == MIN ? value < *best_float_objective_ : value > *best_float_objective_;
}

void FlatSpace::constrain(const Gecode::Space& best) {
  if (optVarIsInt()) return FlatZincSpace::constrain(best);
  const double value = static_cast<const FlatSpace&>(best).get_objective_value();
  const Variable& objective = model_->variables[model_->objective.variable];
  const double gap = std::max(step, relative_gap * get_float_scale(objective, value));
  const double sign = method() == MIN ? -1 : 1;
  best_float_objective_ = value + (sign * gap / 2);
  rel(*this, fv[optVar()], sign < 0 ? Gecode::FRT_LQ : Gecode::FRT_GQ, value + (sign * gap));
}

bool FlatSpace::master(const Gecode::MetaInfo& info) {
  if (_lns == 0) return FlatZincSpace::master(info);
  // No-goods from a neighbourhood do not hold for the whole problem.
  if (info.last() != nullptr) constrain(*info.last());
  return true;
}

bool FlatSpace::slave(const Gecode::MetaInfo& info) {
  // Limits are polled between nodes, and neighbourhoods that fail at the root have none.
  constexpr int neighbourhoods_per_complete_run = 200;
  return info.restart() % neighbourhoods_per_complete_run == 0 || FlatZincSpace::slave(info);
}

std::optional<std::string> format_solution(const FlatSpace& solved, Gecode::Search::Stop* stop) {
  std::optional<Assignment> assignment = solved.get_assignment();
  if (!assignment) {
    const std::unique_ptr<FlatSpace> root(static_cast<FlatSpace*>(solved.clone()));
    root->post_branchers_on([](const Variable& x) { return x.definition < 0; });
    root->post_branchers_on([](const Variable& x) { return x.definition >= 0; });
    Gecode::Search::Options options;
    options.stop = stop;
    options.c_d = get_copy_distance(solved.model());
    const std::unique_ptr<FlatSpace> completed(Gecode::dfs(root.get(), options));
    if (!completed) return std::nullopt;
    assignment = completed->get_assignment();
  }
  return format_checked_solution(solved.model(), *assignment);
}

std::string format_complete_solution(const FlatSpace& solved) {
  std::optional<std::string> text = format_solution(solved);
  if (text) return *std::move(text);
  throw std::logic_error(solved.model().source +
                         ": a solution from the search has no consistent values for the variables "
                         "annotated defines_var, so it is not printed");
}

void run_with_flatzinc_errors(const std::string& source, const std::function<void()>& action) {
  try {
    action();
  } catch (const fz::Error& error) {
    throw InputError("{}: {}", source, error.toString());
  } catch (const fz::AST::TypeError& error) {
    throw InputError("{}: {}", source, error.what());
  }
}

}  // namespace graft::flatzinc
