#include "graft/search/tree/dive.hpp"

namespace graft {

void take_alternative(Subproblem& node, unsigned int alternative) {
  const std::unique_ptr<const Gecode::Choice> choice(node.space().choice());
  node.space().commit(*choice, alternative % choice->alternatives());
}

SubproblemPtr dive(SubproblemPtr node, const Branching& branching,
                   const std::function<bool()>& try_count_node) {
  while (true) {
    const Gecode::SpaceStatus status = node->status();
    if (status == Gecode::SS_SOLVED || !try_count_node()) return node;
    const Model* model = node->model();
    const bool open = status == Gecode::SS_BRANCH;
    const bool stuck = model != nullptr && (!open || model->is_stranded());
    if (SubproblemPtr rescued = stuck ? model->rescue() : nullptr) {
      node = std::move(rescued);
      branching.post(*node, 0);
    } else if (open) {
      take_alternative(*node, 0);
    } else {
      return node;
    }
  }
}

}  // namespace graft
