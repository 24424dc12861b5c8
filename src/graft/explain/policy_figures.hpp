#pragma once

#include "graft/explain/embedding.hpp"
#include "graft/report/page.hpp"

namespace graft {

/// Adds pictures of one instance: its best solution, a map of its embedding, and on both the order
/// in which the scorer's dive decides the vertices.
void add_policy_figures(Page& page, const Instance& instance, const Solution& best,
                        const Embedding& embedding, const Scorer& scorer);

}  // namespace graft
