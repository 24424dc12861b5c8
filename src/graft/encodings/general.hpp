#pragma once

// The encodings and the rule that suit any Gecode space. They need a Node that has its subproblem.

#include <string>
#include <vector>

#include "graft/brancher/scorer.hpp"

namespace graft {

/// The model graph, with bounds, order and failure history. Moves assign a value or split a domain.
/// `user_features` are the names passed to graft::add_feature().
///
/// In a search the whole network runs only periodically. At the other nodes the head alone scores a
/// shortlist: the variables that the standard heuristics select, and the last full pass's best.
Encoding general_encoding(const std::vector<std::string>& user_features = {});

/// The model graph alone, which the whole network reads at every node. Moves only assign values.
Encoding constraint_graph_encoding();

/// The general, constraint graph or stock encoding with this schema. Throws InputError if there is
/// none.
Encoding resolve_encoding(const Schema& schema);

/// The hand-written rule for any space. During the first dive it follows the model's own search.
/// Then it selects by last conflict and by Heuristics::compute_priority(), and prefers the
/// incumbent's values. Wide domains get their minimum, and are split after a conflict.
Scorer make_general_rule();

}  // namespace graft
