#pragma once

#include <optional>
#include <typeinfo>

#include "graft/model/subproblem.hpp"

namespace graft {

/// Whether the brancher only selects a variable and a value. Querying others has side effects:
/// FlatZinc's last one starts a search, one with a filter permanently skips filtered variables, and
/// a symmetry-breaking one depends on its position.
bool is_plain_brancher(const Gecode::Brancher& brancher);

/// Whether it is one from Gecode::branch(home, function).
bool is_function_brancher(const Gecode::Brancher& brancher);

/// Whether another brancher of the stable `root` may require graft's to run first: it is a function
/// brancher, or it cannot make a choice yet.
bool waits_for_graft(const Subproblem& root);

/// Queries the space's own branchers for their next choice. Keep it for a whole search: it caches
/// which branchers cannot be queried.
class OwnSearch {
 public:
  /// The first alternative of the next brancher that is not graft's, if that is a plain
  /// Gecode::branch() on the variables of the node's phase.
  std::optional<Move> move(const Node& node);

 private:
  struct Use {
    const std::type_info* kind = nullptr;
    bool ask = false;
  };

  /// By the brancher's id, which branchers that are posted in different subtrees can share.
  std::vector<Use> uses_;
};

}  // namespace graft
