#include "graft/search/tree/path.hpp"

#include <algorithm>
#include <gecode/search/nogoods.hh>

#include "graft/search/settings.hpp"

namespace graft {
namespace {

/// A path with the interface that Gecode's no-good propagator requires.
struct NoGoodPath {
  struct Edge {
    const Gecode::Choice* made;
    unsigned int taken;

    const Gecode::Choice* choice() const { return made; }
    unsigned int truealt() const { return taken; }
    bool rightmost() const { return taken == 1; }
  };
  struct Edges : std::vector<Edge> {
    int entries() const { return static_cast<int>(size()); }
  };

  std::size_t ngdl() const { return ds.size(); }
  static void ng(std::uint64_t /*count*/) {}

  Edges ds;
};

}  // namespace

void Path::descend(OpenNode& node) {
  Step& step = steps_.emplace_back();
  // Clone first: choice() deletes finished branchers, which recomputation may still need.
  if (since_clone_ == 0 || since_clone_ >= copy_distance_) {
    step.clone = node.subproblem->clone();
    since_clone_ = 0;
  }
  ++since_clone_;
  Gecode::Space& space = node.subproblem->space();
  step.choice.reset(space.choice());
  step.end = step.choice->alternatives();
  if (step.end == 1 && dynamic_cast<const Gecode::PosChoice*>(step.choice.get()) != nullptr)
    skipped_bound_ = std::min<std::int64_t>(skipped_bound_, node.subproblem->cost().min());
  step.discrepancies = node.discrepancies;
  step.serial = choices_++;
  space.commit(*step.choice, 0);
}

int Path::find_last_clone(int from) const {
  while (!steps_[from].clone) --from;
  return from;
}

SubproblemPtr Path::recompute(int from, int to) const {
  SubproblemPtr node = steps_[from].clone->clone();
  for (int i = from; i < to; ++i) node->space().commit(*steps_[i].choice, steps_[i].taken);
  return node;
}

SubproblemPtr Path::restore_top(int cost_limit) {
  const int top = length(steps_) - 1;
  int from = find_last_clone(top);
  const auto refuted = [&](int index) {
    steps_[index].clone->limit_cost(cost_limit);
    if (steps_[index].clone->status() != Gecode::SS_FAILED) return false;
    steps_.resize(index);
    return true;
  };
  if (from < top && refuted(from)) return nullptr;
  if (top - from > settings::min_copy_distance) {
    const int middle = (from + top + 1) / 2;
    steps_[middle].clone = recompute(from, middle);
    from = middle;
    if (refuted(from)) return nullptr;
  }
  since_clone_ = top - from + 1;
  return recompute(from, top);
}

OpenNode Path::commit(SubproblemPtr parent, const Step& step, unsigned int alternative) {
  OpenNode node{std::move(parent), step.discrepancies};
  node.subproblem->space().commit(*step.choice, alternative);
  OpenNode::Discrepancies& path = node.discrepancies;
  if (limit_.memory > 0) {
    const int open = node.subproblem->domains().count_open();
    if (std::exchange(path.open_at_last, open) - open >= limit_.memory) path.taken = 0;
  }
  if (path.taken++ < limit_.limit) return node;
  pruned_ = true;
  return {};
}

OpenNode Path::backtrack(int cost_limit) {
  while (!steps_.empty()) {
    Step& top = steps_.back();
    if (!top.has_more()) {
      steps_.pop_back();
      continue;
    }
    const unsigned int alternative = ++top.taken;
    OpenNode node;
    if (top.clone && !top.has_more()) {
      // The last alternative reuses the clone; then only no-goods need the step.
      node = commit(std::move(top.clone), top, alternative);
      if (length(steps_) > nogood_depth_) steps_.pop_back();
      since_clone_ = 0;
    } else if (SubproblemPtr parent = restore_top(cost_limit)) {
      node = commit(std::move(parent), top, alternative);
    }
    if (node.subproblem) return node;
  }
  since_clone_ = 0;
  return {};
}

void Path::post_nogoods(Gecode::Space& root) const {
  NoGoodPath path;
  for (const Step& step : steps_) {
    if (length(path.ds) == nogood_depth_ || step.choice->alternatives() != 2) break;
    path.ds.push_back({step.choice.get(), step.taken});
  }
  if (Gecode::Search::NoGoodsProp::post(root, path) == Gecode::ES_FAILED) root.fail();
}

int Path::count_early_open_choices() const {
  return static_cast<int>(std::ranges::count_if(
      steps_, [&](const Step& step) { return step.has_more() && 2 * step.serial <= choices_; }));
}

OpenNode Path::split_off() {
  const auto oldest = std::ranges::find_if(steps_, &Step::has_more);
  if (oldest == steps_.end()) return {};
  const auto index = static_cast<int>(oldest - steps_.begin());
  return commit(recompute(find_last_clone(index), index), *oldest, --oldest->end);
}

}  // namespace graft
