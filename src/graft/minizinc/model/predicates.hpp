#pragma once

// The tables behind find_predicate().

#include "graft/minizinc/model/checker.hpp"

namespace graft::flatzinc {

using Values = std::vector<std::int64_t>;

std::vector<Predicate> list_global_predicates();
std::vector<Predicate> list_set_predicates();

/// Whether `test` holds for each index below `count`.
template <class Test>
bool holds_for_all(std::int64_t count, Test test) {
  for (int index = 0; index < count; ++index) {
    if (!test(index)) return false;
  }
  return true;
}

/// Whether `index`, counted from 0, is inside the array `argument`.
inline bool is_index(const ArgumentValues& values, int argument, std::int64_t index) {
  return index >= 0 && index < values.get_length(argument);
}

}  // namespace graft::flatzinc
