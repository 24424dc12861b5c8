#include "graft/brancher/own_search.hpp"

#include <gecode/int/branch.hh>
#include <string_view>

#include "graft/brancher/brancher.hpp"

namespace graft {
namespace {

/// A choice does not expose its variable and value, but its no-good literal has them as protected
/// members.
template <class View, Gecode::PropCond condition>
struct LiteralReader : Gecode::ViewValNGL<View, int, condition> {
  template <template <class> class Literal>
  static bool read(const Gecode::NGL& literal, Relation relation, const Node& node, Move& move) {
    if (typeid(literal) != typeid(Literal<View>)) return false;
    const auto& known = static_cast<const Gecode::ViewValNGL<View, int, condition>&>(literal);
    const void* variable = (known.*&LiteralReader::x).varimp();
    const Phase& phase = node.subproblem->shared_data().phases[node.phase];
    const int first = phase.first(node.x);
    for (int i = first; i < first + phase.count; ++i) {
      if (node.x.identity(i) != variable) continue;
      move = {.variable = i, .value = known.*&LiteralReader::n, .relation = relation};
      return true;
    }
    return false;
  }
};

std::optional<Move> ask(Gecode::Brancher& brancher, const Node& node) {
  using Gecode::Int::BoolView;
  using Gecode::Int::IntView;
  namespace literals = Gecode::Int::Branch;
  Gecode::Space& home = node.subproblem->space();
  const std::unique_ptr<const Gecode::Choice> choice(brancher.choice(home));
  Gecode::NGL* literal = brancher.ngl(home, *choice, 0);
  if (literal == nullptr) return std::nullopt;
  Move move;
  using OnValue = LiteralReader<IntView, Gecode::Int::PC_INT_VAL>;
  using OnBoolean = LiteralReader<BoolView, Gecode::Int::PC_INT_VAL>;
  using OnBound = LiteralReader<IntView, Gecode::Int::PC_INT_BND>;
  const bool known = OnValue::read<literals::EqNGL>(*literal, Relation::equal, node, move) ||
                     OnBoolean::read<literals::EqNGL>(*literal, Relation::equal, node, move) ||
                     OnBound::read<literals::LqNGL>(*literal, Relation::at_most, node, move) ||
                     OnBound::read<literals::GqNGL>(*literal, Relation::at_least, node, move);
  home.rfree(literal, literal->dispose(home));
  return known ? std::optional(move) : std::nullopt;
}

}  // namespace

bool is_plain_brancher(const Gecode::Brancher& brancher) {
  const std::string_view name = typeid(brancher).name();
  return name.find("ViewValBrancher") != std::string_view::npos &&
         name.find("BrancherNoFilter") != std::string_view::npos;
}

bool is_function_brancher(const Gecode::Brancher& brancher) {
  return std::string_view(typeid(brancher).name()).find("FunctionBranch") != std::string_view::npos;
}

bool waits_for_graft(const Subproblem& root) try {
  for (Gecode::Branchers each(root.space(), Gecode::BrancherGroup::all); each(); ++each) {
    auto& brancher = const_cast<Gecode::Brancher&>(each.brancher());
    if (is_function_brancher(brancher)) return true;
    if (is_plain_brancher(brancher) && brancher.status(root.space()))
      delete brancher.choice(root.space());
  }
  return false;
} catch (const std::exception&) {
  return true;
}

std::optional<Move> OwnSearch::move(const Node& node) {
  for (Gecode::Branchers each(node.space, Gecode::BrancherGroup::all); each(); ++each) {
    const Gecode::Brancher& brancher = each.brancher();
    if (is_graft_brancher(brancher)) continue;
    if (brancher.id() >= uses_.size()) uses_.resize(brancher.id() + 1);
    Use& use = uses_[brancher.id()];
    if (use.kind != &typeid(brancher)) use = {&typeid(brancher), is_plain_brancher(brancher)};
    if (!use.ask) return std::nullopt;
    if (!brancher.status(node.space)) continue;
    try {
      return ask(const_cast<Gecode::Brancher&>(brancher), node);
    } catch (const std::exception&) {
      // Its functions read variables that it expects to have been assigned before its turn.
      use.ask = false;
      return std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace graft
