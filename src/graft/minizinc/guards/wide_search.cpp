#include "graft/minizinc/guards/wide_search.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace graft::flatzinc {
namespace {

namespace fz = Gecode::FlatZinc;

/// Gecode does not export its own reading of the annotation.
Gecode::TieBreak<Gecode::IntVarBranch> parse_variable_selection(
    std::string_view name, const fz::FlatZincOptions& options) {
  using namespace Gecode;
  if (name == "input_order") return INT_VAR_NONE();
  if (name == "first_fail") return INT_VAR_SIZE_MIN();
  if (name == "anti_first_fail") return INT_VAR_SIZE_MAX();
  if (name == "smallest") return INT_VAR_MIN_MIN();
  if (name == "largest") return INT_VAR_MAX_MAX();
  if (name == "occurrence") return INT_VAR_DEGREE_MAX();
  if (name == "max_regret") return INT_VAR_REGRET_MIN_MAX();
  if (name == "most_constrained") return {INT_VAR_SIZE_MIN(), INT_VAR_DEGREE_MAX()};
  if (name == "random") return INT_VAR_RND(Rnd(options.seed()));
  return INT_VAR_AFC_SIZE_MAX(options.decay());
}

int select_median(const Gecode::Space& /*home*/, const Gecode::IntVar& x, int /*index*/) {
  return x.range() ? std::midpoint(x.min(), x.max()) : x.med();
}

/// Gecode treats `indomain_middle` as the median, and `indomain_interval` as a split.
std::optional<Gecode::IntValBranch> parse_value_selection(std::string_view name) {
  if (name == "indomain_split" || name == "indomain_interval") return make_wide_split(true);
  if (name == "indomain_reverse_split") return make_wide_split(false);
  if (name == "indomain_median" || name == "indomain_middle") {
    return Gecode::INT_VAL(select_median);
  }
  return std::nullopt;
}

}  // namespace

Gecode::IntValBranch make_wide_split(bool lower_half_first) {
  const auto middle = [](const Gecode::Space& /*home*/, const Gecode::IntVar& x, int /*index*/) {
    return std::midpoint(x.min(), x.max());
  };
  const auto commit = [=](Gecode::Space& home, unsigned int alternative, const Gecode::IntVar& x,
                          int /*index*/, int value) {
    const bool lower_half = (alternative == 0) == lower_half_first;
    Gecode::rel(home, x, lower_half ? Gecode::IRT_LQ : Gecode::IRT_GR, value);
  };
  return Gecode::INT_VAL(middle, commit);
}

bool is_wide_search(const FlatSpace& space, const Annotation& search) {
  if (!search.is_call("int_search") || search.arguments.size() != 4) return false;
  const auto is_wide = [&](const Operand& x) {
    if (!x.is_variable() || x.type != Type::integer) return false;
    const auto [min, max] = space.get_bounds(x);
    return std::max(-min, max) > Gecode::Int::Limits::max / 2;
  };
  return parse_value_selection(search.arguments[2].text) &&
         std::ranges::any_of(search.arguments[0].value, is_wide);
}

void post_wide_search(FlatSpace& space, const Annotation& search,
                      const fz::FlatZincOptions& options) {
  Gecode::branch(space, space.get_integers(search.arguments[0].value),
                 parse_variable_selection(search.arguments[1].text, options),
                 *parse_value_selection(search.arguments[2].text));
}

}  // namespace graft::flatzinc
