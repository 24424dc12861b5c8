#pragma once

// An ordinary Gecode model: the lightest set of vertices such that every vertex is chosen or has a
// chosen neighbour. It borrows graft's reader, and so takes graphs in any format.

#include <cmath>
#include <gecode/minimodel.hh>
#include <graft/graft.hpp>
#include <graft/graph/graph_file.hpp>
#include <stdexcept>

class Domination : public Gecode::IntMinimizeSpace {
 public:
  explicit Domination(const std::string& path)
      : graph_(read(path)), chosen_(*this, graph_->size(), 0, 1) {
    Gecode::IntArgs weights;
    for (int v = 0; v < graph_->size(); ++v) {
      Gecode::BoolVarArgs around{chosen_[v]};
      for (const int u : graph_->neighbours(v)) around << chosen_[u];
      Gecode::rel(*this, Gecode::BOT_OR, around, 1);
      weights << static_cast<int>(graph_->vertex_weight(v));
    }
    weight_ = Gecode::expr(*this, Gecode::sum(weights, chosen_));

    graft::branch(*this, chosen_);
    Gecode::branch(*this, chosen_, Gecode::BOOL_VAR_DEGREE_MIN(), Gecode::BOOL_VAL_MIN());
  }

  Domination(Domination& other) : IntMinimizeSpace(other), graph_(other.graph_) {
    chosen_.update(*this, other.chosen_);
    weight_.update(*this, other.weight_);
  }
  Gecode::Space* copy() override { return new Domination(*this); }
  Gecode::IntVar cost() const override { return weight_; }

  const graft::Graph& graph() const { return *graph_; }
  /// Whether the vertex has been chosen so far.
  bool is_chosen(int v) const { return chosen_[v].one(); }

  /// Prints the chosen vertices by their places in the file, from 1.
  void print(std::ostream& out) const {
    for (int v = 0; v < chosen_.size(); ++v) {
      if (is_chosen(v)) out << v + 1 << '\n';
    }
  }

 private:
  static std::shared_ptr<const graft::Graph> read(const std::string& path) {
    graft::GraphFile file = graft::read_graph(path, {}, {.vertices = true});
    for (const double weight : file.vertex_weights) {
      if (weight < 1 || weight > 1000 || weight != std::floor(weight))
        throw std::runtime_error("vertex weights must be whole numbers from 1 to 1000");
    }
    return std::make_shared<const graft::Graph>(std::move(file.graph),
                                                std::move(file.vertex_weights));
  }

  std::shared_ptr<const graft::Graph> graph_;
  Gecode::BoolVarArray chosen_;
  Gecode::IntVar weight_;
};
