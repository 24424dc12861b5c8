#pragma once

#include "balanced_cut/problem.hpp"
#include "coloring/problem.hpp"
#include "cover/problem.hpp"
#include "cut/problem.hpp"
#include "tsp/problem.hpp"
#include "tsptw/problem.hpp"

namespace graft {

/// The problems that come with graft.
inline Problems stock_problems() {
  return {
      cover::vertex_cover_problem(), cover::independent_set_problem(),
      cover::clique_problem(),       cut::max_cut_problem(),
      coloring::problem(),           tsp::problem(),
      balanced_cut::problem(),       tsptw::problem(),
  };
}

}  // namespace graft
