#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "graft/search/problem.hpp"

namespace graft {

inline constexpr std::array<std::string_view, 3> scorer_names{"learned", "untrained", "rule"};
inline constexpr std::array<std::string_view, 8> gecode_brancher_names{
    "input-order", "random", "size", "degree", "size-degree", "afc", "action", "chb"};

/// The branchers that the model has posted itself.
inline constexpr std::string_view own_brancher_name = "own";

/// Two baselines, each of which is a brancher together with a search; see Branchers::search.
inline constexpr std::string_view as_written_name = "as-written";
inline constexpr std::string_view afc_restarts_name = "afc-restarts";
/// A comparison may also name a MiniZinc solver, as "minizinc:chuffed".
inline constexpr std::string_view solver_prefix = "minizinc:";

bool is_brancher_name(std::string_view name);
/// Throws InputError if the brancher of that name would ignore a policy that the user has given.
void require_use_of_policy(std::string_view name);

/// A branching strategy that can be posted on any model of a problem.
class Branching {
 public:
  explicit Branching(Scorer scorer) : scorer_(std::make_shared<const Scorer>(std::move(scorer))) {}
  /// One of Gecode's variable selections, with the model's preferred values, or its own branchers.
  explicit Branching(std::string_view name);

  /// Replaces the subproblem's branching. `seed` is for the selection "random".
  void post(Subproblem& subproblem, unsigned int seed) const;
  /// Whether it may read Subproblem::observed().
  bool observes() const { return scorer_ != nullptr; }

 private:
  std::shared_ptr<const Scorer> scorer_;
  std::string_view name_;
};

/// Makes the single brancher in `group` choose in place of the phases. What it leaves open is
/// assigned by the phases in input order if `finish`, and otherwise by the model's own branchers.
void delegate_phases(Subproblem& subproblem, Gecode::BrancherGroup group, bool finish);

class Priors;
struct SearchLog;

/// The branchings of a run: `quality` to find solutions, and `proof` to prove.
struct Branchers {
  Branching quality;
  Branching proof;
  /// The first dive of Search::bab: the problem's policy, or else its rule. It is the same for
  /// every brancher, so that proofs are comparable.
  std::optional<Branching> start = std::nullopt;
  std::shared_ptr<NetworkUse> use = std::make_shared<NetworkUse>();
  /// Whether the general search also uses the model's own search and BranchingHeuristics.
  bool with_heuristics = false;
  /// The problem's rule, as a further branching if `quality` is a network.
  std::optional<Branching> rule = std::nullopt;
  /// A baseline's search, which overrides SolveOptions::search.
  std::optional<Search> search = std::nullopt;

  /// The policy's other networks and priors, if it was trained on the general search.
  std::shared_ptr<const SearchPolicy> learned = nullptr;
  /// If not null, the general search records its trace here. The run must have one thread.
  SearchLog* log = nullptr;

  /// Those of `learned`, or none.
  const Priors& priors() const;

  /// For "learned", each of `policies` replaces the problem's policy for its objective, and an
  /// objective without a policy uses the other's. "untrained" has the same networks with random
  /// weights.
  static Branchers named(const Problem& problem, std::string_view name,
                         const std::vector<Policy>& policies = {}, std::uint64_t seed = 1);
};

/// Whether "learned" needs no given policy: the problem has one, or takes the general one.
bool comes_with_policy(const Problem& problem);

/// The first that exists of: the `given` and the problem's policy for `objective`, the same for the
/// other objective, and the general policy. Otherwise it throws InputError or, unless `required`,
/// returns an untrained policy.
Policy policy_for(const Problem& problem, Objective objective, const std::vector<Policy>& given,
                  bool required = true);

/// A policy with random weights.
Policy untrained_policy(const Schema& schema, Objective objective, int width, int rounds,
                        std::uint64_t seed);

}  // namespace graft
