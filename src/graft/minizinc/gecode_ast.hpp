#pragma once

// Gecode's registry and search annotations take its own syntax tree.

#include <gecode/flatzinc.hh>

#include "graft/minizinc/model/flat_model.hpp"

namespace graft::flatzinc {

/// Clamps the elements to ±`limit`.
Gecode::IntSet to_gecode_set(const IntSet& set, int limit = Gecode::Int::Limits::max);

/// Posts `constraint` as Gecode's own solver does, faults included; see guards/guards.hpp.
void post_native(Gecode::FlatZinc::FlatZincSpace& space, const FlatModel& model,
                 const FlatZincConstraint& constraint);

/// The annotations as one array.
std::unique_ptr<Gecode::FlatZinc::AST::Array> to_gecode_ast(
    const FlatModel& model, std::span<const Annotation> annotations);

}  // namespace graft::flatzinc
