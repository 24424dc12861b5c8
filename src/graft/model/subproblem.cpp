#include "graft/model/subproblem.hpp"

#include <atomic>
#include <map>
#include <thread>

#include "graft/model/discovery.hpp"
#include "graft/model/model.hpp"

namespace graft {
namespace {

/// Aliases assigned variables of equal value, so that a clone copies only one. `cache` maps values
/// to indices; a stale entry is harmless.
void share_constants(Gecode::ViewArray<Gecode::Int::IntView>& x) {
  constexpr unsigned int slots = 1024;
  thread_local std::array<int, slots> cache{};
  for (int i = 0; i < x.size(); ++i) {
    if (!x[i].assigned()) continue;
    int& cached = cache[static_cast<unsigned int>(x[i].val()) % slots];
    if (cached < i && x[cached].assigned() && x[cached].val() == x[i].val()) {
      x[i] = x[cached];
    } else {
      cached = i;
    }
  }
}

/// A space with nothing in it.
struct Empty : Model {
  Empty() = default;
  Empty(Empty& other) = default;
  Gecode::Space* copy() override { return new Empty(*this); }
};

/// Appends the variables to those of their kind, and returns the number of their phase.
template <class View, class Variables>
int append(Subproblem& subproblem, Gecode::ViewArray<View>& views, const Variables& x,
           Phase phase) {
  phase.boolean = std::is_same_v<View, Domains::BoolView>;
  phase.offset = views.size();
  phase.count = x.size();
  Gecode::Space& home = subproblem.space();
  Gecode::ViewArray<View> joined(home, views.size() + x.size());
  std::copy(x.begin(), x.end(), std::copy(views.begin(), views.end(), joined.begin()));
  if (views.size() > 0) home.free<View>(views.begin(), views.size());
  views = joined;
  subproblem.shared_data().phases.push_back(std::move(phase));
  return length(subproblem.shared_data().phases) - 1;
}

}  // namespace

/// What a space shares with its clones.
struct Subproblem::Shared {
  explicit Shared(std::shared_ptr<SharedModelData> shared_data)
      : shared_data(std::move(shared_data)) {}

  std::shared_ptr<SharedModelData> shared_data;
  /// A unique id, unlike its address. It is 0 without a history.
  std::atomic<std::uint64_t> serial = 0;
  std::mutex mutex;
  /// Spaces move between threads, so each thread has its own history.
  std::map<std::thread::id, History> histories;
};

Subproblem::Subproblem(Gecode::Space& home)
    : LocalObject(home),
      space_(&home),
      shared_(std::make_shared<Shared>(std::make_shared<SharedModelData>())) {
  home.notice(*this, Gecode::AP_DISPOSE);
}

Subproblem::Subproblem(Gecode::Space& home, Subproblem& other)
    : LocalObject(home, other),
      space_(&home),
      shared_(other.shared_),
      observes_(other.observes_),
      cost_sought_(other.cost_sought_),
      sealed_(true) {
  ints_.update(home, other.ints_);
  bools_.update(home, other.bools_);
  share_constants(other.observed_ints_);
  observed_ints_.update(home, other.observed_ints_);
  observed_bools_.update(home, other.observed_bools_);
  if (!other.cost_.exists()) return;
  Gecode::Int::IntView original = other.cost_.view();
  Gecode::Int::IntView copy;
  copy.update(home, original);
  cost_ = {copy, other.cost_.negated()};
}

Gecode::Actor* Subproblem::copy(Gecode::Space& home) {
  sealed_ = true;
  return last_copy_ = new (home) Subproblem(home, *this);
}

std::size_t Subproblem::dispose(Gecode::Space& home) {
  home.ignore(*this, Gecode::AP_DISPOSE);
  std::destroy_at(&shared_);
  return sizeof(*this);
}

SubproblemPtr Subproblem::failure() {
  auto space = std::make_unique<Empty>();
  space->subproblem().add_phase(Gecode::BoolVarArgs());
  space->fail();
  return space;
}

SubproblemPtr Subproblem::clone() const {
  if (failed()) return failure();
  space_->clone();  // Owned through the copy of this object that it holds.
  return SubproblemPtr(last_copy_);
}

int Subproblem::add_phase(const Gecode::IntVarArgs& x, Phase phase) {
  return append(*this, ints_, x, std::move(phase));
}

int Subproblem::add_phase(const Gecode::BoolVarArgs& x, Phase phase) {
  return append(*this, bools_, x, std::move(phase));
}

void Subproblem::set_model_graph(ModelGraph graph, const Gecode::IntVarArgs& ints,
                                 const Gecode::BoolVarArgs& bools) {
  shared_data().model_graph = std::make_shared<const ModelGraph>(std::move(graph));
  observed_ints_ = {*space_, ints};
  observed_bools_ = {*space_, bools};
  observes_ = true;
}

void Subproblem::stop_observing() {
  observed_ints_ = {};
  observed_bools_ = {};
}

void Subproblem::seal() {
  sealed_ = true;
  if (!cost_.exists()) find_cost();
}

void Subproblem::find_cost() {
  cost_sought_ = true;
  if (shared_data().find_cost != nullptr) shared_data().find_cost(*this);
}

void Subproblem::reopen() {
  cost_sought_ = false;
  if (shared_->serial != 0) forget_history();
  if (observes_ || !shared_data().model_graph) return;
  shared_data().model_graph = nullptr;
  shared_data().graph_built = std::make_unique<std::once_flag>();
}

SharedModelData& Subproblem::shared_data() const { return *shared_->shared_data; }

Node Subproblem::node() const {
  const std::vector<Phase>& phases = shared_data().phases;
  for (int number = 0; number + 1 < length(phases); ++number) {
    const Node candidate = node(number);
    const int first = phases[number].first(candidate.x);
    for (int i = first; i < first + phases[number].count; ++i) {
      if (may_branch(candidate, phases[number], i)) return candidate;
    }
  }
  return node(length(phases) - 1);
}

const ModelGraph& Subproblem::model_graph() const {
  SharedModelData& shared = shared_data();
  std::call_once(*shared.graph_built, [&] {
    if (shared.model_graph) return;
    const bool was_sealed = sealed_;
    shared.model_graph =
        std::make_shared<const ModelGraph>(discover_model_graph(*this, shared.probe_budget));
    sealed_ = was_sealed;  // The clones that the probes made are gone.
  });
  return *shared.model_graph;
}

History& Subproblem::history() const {
  static std::atomic<std::uint64_t> last_serial = 0;
  thread_local std::pair<std::uint64_t, History*> last_used{0, nullptr};
  Shared& shared = *shared_;
  if (last_used.second != nullptr && last_used.first == shared.serial) return *last_used.second;
  const std::scoped_lock lock(shared.mutex);
  if (shared.serial == 0) shared.serial = ++last_serial;
  History& own =
      shared.histories.try_emplace(std::this_thread::get_id(), domains().size()).first->second;
  last_used = {shared.serial, &own};
  return own;
}

History* Subproblem::tracked_history() const { return shared_->serial == 0 ? nullptr : &history(); }

void Subproblem::forget_history() { shared_ = std::make_shared<Shared>(shared_->shared_data); }

void Subproblem::decide(const Domains& x, const Move& move, bool taken) {
  if (failed()) return;
  Gecode::Space& home = *space_;
  const Gecode::ModEvent event = x.with_view(move.variable, [&](auto view) {
    switch (move.relation) {
      case Relation::at_most:
        return taken ? view.lq(home, move.value) : view.gr(home, move.value);
      case Relation::at_least:
        return taken ? view.gq(home, move.value) : view.le(home, move.value);
      default:
        return taken ? view.eq(home, move.value) : view.nq(home, move.value);
    }
  });
  if (Gecode::me_failed(event)) home.fail();
}

void Subproblem::restrict_domain(int variable, const std::vector<int>& values) {
  if (variable < ints_.size()) {
    Gecode::dom(*space_, Gecode::IntVar(ints_[variable]),
                Gecode::IntSet(values.data(), length(values)));
    return;
  }
  for (const int value : {0, 1}) {
    if (!std::ranges::contains(values, value)) decide({variable, value}, false);
  }
}

void Subproblem::limit_cost(int limit) {
  if (failed() || limit >= cost_.max()) return;
  if (limit < cost_.min()) return space_->fail();
  Gecode::Int::IntView x = cost_.view();
  cost_.negated() ? x.gq(*space_, -limit) : x.lq(*space_, limit);
}

Solution Subproblem::values() const {
  const Domains x = domains();
  Solution smallest(x.size());
  for (int i = 0; i < x.size(); ++i) smallest[i] = x.min(i);
  return smallest;
}

double Subproblem::penalised_cost() const {
  if (!failed()) return cost_.max();
  const Domains x = domains();
  return cost_.max() + ((1.0 + std::abs(cost_.max())) * (x.count_open() + 1) / (x.size() + 1));
}

Solution Subproblem::solution() const { return model_ != nullptr ? model_->solution() : values(); }

double Subproblem::training_cost() const {
  return model_ != nullptr ? model_->training_cost() : penalised_cost();
}

double Subproblem::cost_so_far() const {
  return model_ != nullptr ? model_->cost_so_far() : cost_.min();
}

}  // namespace graft
