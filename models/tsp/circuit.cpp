#include <numeric>

#include "graft/model/watcher.hpp"
#include "tsp/constraints.hpp"

namespace graft::tsp {
namespace {

/// Rules out the edge between the two ends of each path (Caseau and Laburthe, 1997).
class NoSubtours : public Watcher<NoSubtours, Gecode::Int::BoolView, CandidateGraph> {
 public:
  NoSubtours(Gecode::Home home, const Gecode::ViewArray<Gecode::Int::BoolView>& x,
             const std::shared_ptr<const CandidateGraph>& candidates,
             const LocalArray<int>& far_end)
      : Watcher(home, x, candidates),
        far_end_(far_end),
        extended_ends_(home, candidates->nodes()),
        missing_(candidates->nodes()) {}
  NoSubtours(Gecode::Space& home, NoSubtours& other)
      : Watcher(home, other),
        far_end_(home, other.far_end_),
        extended_ends_(home, other.extended_ends_),
        missing_(other.missing_) {}

  static Gecode::PropCost price() { return Gecode::PropCost::unary(Gecode::PropCost::LO); }

  bool assigned(int e) {
    if (x_[e].zero() || violated_) return false;
    const CostedEdge& edge = shared_->edges[e];
    const int a = far_end_[edge.u];
    const int b = far_end_[edge.v];
    --missing_;
    violated_ = a == inner || b == inner || (a == edge.v && missing_ > 0);
    if (violated_) return true;
    far_end_[edge.u] = far_end_[edge.v] = inner;
    if (missing_ == 0) return false;
    far_end_[a] = b;
    far_end_[b] = a;
    extended_ends_.add(a);
    return true;
  }

  Gecode::ExecStatus propagate(Gecode::Space& home,
                               const Gecode::ModEventDelta& /*delta*/) override {
    if (violated_) return Gecode::ES_FAILED;
    const Graph& graph = shared_->graph;
    while (!extended_ends_.empty()) {
      const int end = extended_ends_.take();
      const int arc = far_end_[end] == inner || missing_ <= 1 ? -1 : graph.arc(end, far_end_[end]);
      if (arc < 0) continue;
      Gecode::Int::BoolView closing = x_[static_cast<int>(graph.weight(arc))];
      if (closing.none()) GECODE_ME_CHECK(closing.zero_none(home));
    }
    return Gecode::ES_FIX;
  }

 private:
  static constexpr int inner = -1;

  LocalArray<int> far_end_;
  WorkList extended_ends_;
  int missing_;
  bool violated_ = false;
};

}  // namespace

LocalArray<int> post_circuit(Gecode::Home home, const Gecode::BoolVarArgs& x,
                             const std::shared_ptr<const CandidateGraph>& candidates) {
  const LocalArray<int> far_end(home, candidates->nodes());
  std::ranges::iota(far_end.items(), 0);
  if (home.failed()) return far_end;
  (void)new (home)
      NoSubtours(home, Gecode::ViewArray<Gecode::Int::BoolView>(home, x), candidates, far_end);
  std::vector<Gecode::BoolVarArgs> incident(candidates->nodes());
  for (int e = 0; e < x.size(); ++e) {
    incident[candidates->edges[e].u] << x[e];
    incident[candidates->edges[e].v] << x[e];
  }
  for (const Gecode::BoolVarArgs& edges : incident) Gecode::linear(home, edges, Gecode::IRT_EQ, 2);
  return far_end;
}

}  // namespace graft::tsp
