#include "graft/model/model.hpp"

namespace graft {

Model::Model(std::shared_ptr<const Graph> graph)
    : subproblem_(*new (*this) Subproblem(*this)),
      graph_(graph.get()),
      new_graph_(std::move(graph)) {
  subproblem_->model_ = this;
  subproblem_->shared_data().find_in = [](const Gecode::Space& space) -> const Subproblem& {
    return static_cast<const Model&>(space).subproblem();
  };
}

Model::Model(Model& other)
    : Space(other),
      exhaustive(other.exhaustive),
      instance_bound(other.instance_bound),
      subproblem_(*this, other.subproblem_),
      graph_(other.graph_) {
  subproblem_->model_ = this;
}

void Model::set_variables(const Gecode::BoolVarArgs& x, const Gecode::IntVar& cost) {
  subproblem_->add_phase(x, {.graph = std::move(new_graph_)});
  subproblem_->set_cost({cost, false});
}

void Model::set_variables(const Gecode::IntVarArgs& x, const Gecode::IntVar& cost) {
  subproblem_->add_phase(x, {.graph = std::move(new_graph_)});
  subproblem_->set_cost({cost, false});
}

void Model::constrain(const Gecode::Space& best) {
  limit_cost(static_cast<const Model&>(best).cost().val() - 1);
}

}  // namespace graft
