#include "graft/minizinc/guards/wide_linear.hpp"

#include <unordered_map>

namespace graft::flatzinc {
namespace {

using Gecode::ExecStatus;
using Gecode::Int::IntView;

class WideLinear : public Gecode::Propagator {
 public:
  WideLinear(Gecode::Space& home, std::span<const WideTerm> terms, Relation relation,
             const Gecode::Reify& control)
      : Propagator(home),
        terms_(home.alloc<Term>(length(terms)), terms.size()),
        control_(control.var()),
        relation_(relation),
        half_reified_(control.mode() == Gecode::RM_IMP) {
    for (int i = 0; i < length(terms); ++i) {
      terms_[i] = {terms[i].coefficient, terms[i].x};
      terms_[i].x.subscribe(home, *this, Gecode::Int::PC_INT_BND);
    }
    control_.subscribe(home, *this, Gecode::Int::PC_BOOL_VAL);
    reschedule(home);
  }
  WideLinear(Gecode::Space& home, WideLinear& other)
      : Propagator(home, other),
        terms_(home.alloc<Term>(length(other.terms_)), other.terms_.size()),
        constant_(other.constant_),
        relation_(other.relation_),
        half_reified_(other.half_reified_) {
    for (int i = 0; i < length(terms_); ++i) {
      terms_[i].coefficient = other.terms_[i].coefficient;
      terms_[i].x.update(home, other.terms_[i].x);
    }
    control_.update(home, other.control_);
  }

  Gecode::Actor* copy(Gecode::Space& home) override { return new (home) WideLinear(home, *this); }
  std::size_t dispose(Gecode::Space& home) override {
    for (Term& term : terms_) term.x.cancel(home, *this, Gecode::Int::PC_INT_BND);
    control_.cancel(home, *this, Gecode::Int::PC_BOOL_VAL);
    Propagator::dispose(home);
    return sizeof(*this);
  }
  void reschedule(Gecode::Space& home) override {
    IntView::schedule(home, *this, Gecode::Int::ME_INT_BND);
  }
  Gecode::PropCost cost(const Gecode::Space& /*home*/,
                        const Gecode::ModEventDelta& /*events*/) const override {
    return Gecode::PropCost::linear(Gecode::PropCost::LO, length(terms_));
  }

  ExecStatus propagate(Gecode::Space& home, const Gecode::ModEventDelta& /*events*/) override {
    if (control_.zero() && half_reified_) return home.ES_SUBSUMED(*this);
    const auto [min, max] = compute_bounds();
    const auto is_entailed = [&](Relation relation) {
      if (relation == Relation::ne) return min > 0 || max < 0;
      return compare_with_zero(min, relation) && compare_with_zero(max, relation);
    };
    if (is_entailed(relation_) || is_entailed(negate(relation_))) {
      if (!half_reified_ || !is_entailed(relation_))
        GECODE_ME_CHECK(control_.eq(home, is_entailed(relation_) ? 1 : 0));
      return home.ES_SUBSUMED(*this);
    }
    if (control_.none()) return Gecode::ES_FIX;

    using enum Relation;
    const Relation relation = control_.one() ? relation_ : negate(relation_);
    if (relation == ne) return exclude_zero(home);
    const int strictness = is_strict(relation) ? 1 : 0;
    if (relation != ge && relation != gt) GECODE_ES_CHECK(prune_bounds(home, 1, -min - strictness));
    if (relation != le && relation != lt) {
      GECODE_ES_CHECK(
          prune_bounds(home, -1, (relation == eq ? compute_bounds().second : max) - strictness));
    }
    return Gecode::ES_NOFIX;
  }

 private:
  using Wide = __int128_t;
  struct Term {
    std::int64_t coefficient = 0;
    IntView x;
  };

  /// Moves the assigned terms into the constant, and returns the bounds of the sum.
  std::pair<Wide, Wide> compute_bounds() {
    Wide min = 0;
    Wide max = 0;
    for (int i = length(terms_) - 1; i >= 0; --i) {
      const auto [coefficient, x] = terms_[i];
      if (x.assigned()) {
        constant_ += Wide{coefficient} * x.val();
        terms_[i] = terms_.back();
        terms_ = terms_.first(terms_.size() - 1);
      } else {
        min += Wide{coefficient} * (coefficient > 0 ? x.min() : x.max());
        max += Wide{coefficient} * (coefficient > 0 ? x.max() : x.min());
      }
    }
    return {min + constant_, max + constant_};
  }

  /// Lets no term of `sign` times the sum exceed its minimum by more than `slack`.
  ExecStatus prune_bounds(Gecode::Space& home, int sign, Wide slack) {
    if (slack < 0) return Gecode::ES_FAILED;
    for (auto& [coefficient, x] : terms_) {
      if (Wide{std::abs(coefficient)} * (x.width() - 1) <= slack) continue;
      const auto distance = static_cast<long long>(slack / std::abs(coefficient));
      GECODE_ME_CHECK(sign * coefficient > 0 ? x.lq(home, x.min() + distance)
                                             : x.gq(home, x.max() - distance));
    }
    return Gecode::ES_OK;
  }

  ExecStatus exclude_zero(Gecode::Space& home) {
    if (terms_.size() > 1) return Gecode::ES_FIX;
    auto& [coefficient, x] = terms_[0];
    if (constant_ % coefficient == 0)
      GECODE_ME_CHECK(x.nq(home, static_cast<long long>(-constant_ / coefficient)));
    return home.ES_SUBSUMED(*this);
  }

  // Gecode aligns space memory to 8 bytes.
  using UnalignedWide [[gnu::aligned(8)]] = Wide;

  std::span<Term> terms_;
  Gecode::Int::BoolView control_;
  UnalignedWide constant_ = 0;
  Relation relation_;
  bool half_reified_;
};

}  // namespace

void post_wide_linear(Gecode::Space& home, std::vector<WideTerm> terms, Relation relation,
                      std::optional<Gecode::Reify> control) {
  if (home.failed()) return;
  // The propagator needs distinct variables and non-zero coefficients.
  std::unordered_map<const void*, WideTerm*> first_terms;
  for (WideTerm& term : terms) {
    const auto [entry, is_first] = first_terms.try_emplace(term.x.varimp(), &term);
    if (!is_first) entry->second->coefficient += std::exchange(term.coefficient, 0);
  }
  std::erase_if(terms, [](const WideTerm& term) { return term.coefficient == 0; });
  if (!control) control = Gecode::Reify(Gecode::BoolVar(home, 1, 1));
  (void)new (home) WideLinear(home, terms, relation, *control);
}

}  // namespace graft::flatzinc
