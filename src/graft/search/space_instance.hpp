#pragma once

#include <functional>
#include <iosfwd>

#include "graft/search/problem.hpp"

namespace graft {

/// A phase's array name in results: the user's, or x, x1, x2 and so on.
std::string phase_name(const std::vector<Phase>& phases, int number);

/// What a space declares in its constructor. It is expected to be the same for a whole problem.
struct ModelDeclarations {
  std::vector<std::string> feature_names;  ///< From graft::add_feature().
  std::shared_ptr<const Policy> policy;    ///< From graft::branch(); it may be null.
  bool has_own_branchers = false;
};

/// An instance that is a space with its own branchers, from C++ or FlatZinc. It has no checker
/// apart from the space.
class SpaceInstance : public Instance {
 public:
  struct Source {
    /// Builds a new space. It is called once for each run, never concurrently.
    std::function<SubproblemPtr()> build;
    std::function<void(const Gecode::Space&, std::ostream&)> print = {};
    std::string text = {};                                                 ///< For text().
    std::function<std::unique_ptr<Gecode::Search::Cutoff>()> cutoff = {};  ///< For own_cutoff().
  };

  /// Builds the first space, so that errors in the model are reported here.
  explicit SpaceInstance(Source source);

  void prepare(RootCache& cache) const override;
  SubproblemPtr root(const ModelOptions& options) const override;
  std::unique_ptr<Gecode::Search::Cutoff> own_cutoff() const override {
    return source_.cutoff ? source_.cutoff() : nullptr;
  }
  /// Throws InputError if the space has a hidden objective, or if its branchers leave constraints
  /// undecided.
  std::optional<double> objective_of(const CostedSolution& found) const override;
  std::string print(const Gecode::Space& solved) const override;
  std::string text() const override { return source_.text; }
  Sketch sketch() const override { return {graph_}; }

  /// Null if the space failed in its constructor.
  const std::shared_ptr<const ModelDeclarations>& get_declarations() const { return declarations_; }

 private:
  Source source_;
  decltype(SharedModelData::find_in) find_in_ = nullptr;
  std::shared_ptr<const Graph> graph_;
  std::shared_ptr<const ModelDeclarations> declarations_;
  mutable std::mutex mutex_;      ///< Guards `unused_` and the calls of `build`.
  mutable SubproblemPtr unused_;  ///< The first space, until a run takes it.
  mutable RootCache shared_;      ///< For the roots that need not be fresh.
};

}  // namespace graft
