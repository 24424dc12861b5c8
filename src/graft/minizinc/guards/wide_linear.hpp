#pragma once

#include <gecode/int.hh>

#include "graft/minizinc/model/flat_model.hpp"

namespace graft::flatzinc {

struct WideTerm {
  std::int64_t coefficient = 0;
  Gecode::IntVar x;
};

/// Posts `sum(terms) relation 0`, with bounds propagation in 128 bits. Gecode's `linear` picks 32
/// bits whenever the total fits, even if partial sums do not.
void post_wide_linear(Gecode::Space& home, std::vector<WideTerm> terms, Relation relation,
                      std::optional<Gecode::Reify> control = std::nullopt);

}  // namespace graft::flatzinc
