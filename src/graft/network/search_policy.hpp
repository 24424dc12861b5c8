#pragma once

#include <array>
#include <map>
#include <string>

#include "graft/network/policy.hpp"
#include "graft/network/value_network.hpp"

namespace graft {

/// Trained priors over the options of the general search. Each table maps option names to positive
/// numbers. An empty table leaves the untrained default in effect.
class Priors {
 public:
  enum Topic : std::uint8_t {
    initial_heuristic,  ///< The initial heuristic and its time limit in seconds.
    first_solution,     ///< The weights of the complete searches until there is a solution,
    proof,              ///< and from then on.
    fixing_mode,        ///< For these four, an option's rate of gain over the mean rate.
    shape,
    repair,
    failure_limit,
    size,   ///< For each fixing mode, the factor on the size of its first neighbourhoods.
    share,  ///< The factors on each subsolver's time share.
    topics
  };
  using Table = std::map<std::string, double>;

  static constexpr std::array<const char*, topics> names{
      "opener", "first_solution", "proof", "holding", "shape",
      "repair", "failure_limit",  "size",  "share"};
  /// Every number is within these bounds. The minimum weight effectively disables an option.
  static constexpr double min_value = 1e-6;
  static constexpr double max_value = 1e6;

  Table& operator[](Topic topic) { return tables_.at(topic); }
  const Table& operator[](Topic topic) const { return tables_.at(topic); }
  bool contains(Topic topic, const std::string& option) const {
    return tables_.at(topic).contains(option);
  }
  double get_value(Topic topic, const std::string& option, double unlisted = 1) const {
    return contains(topic, option) ? tables_.at(topic).at(option) : unlisted;
  }

  bool operator==(const Priors&) const = default;

 private:
  std::array<Table, topics> tables_;
};

/// The additional components of a policy for the general search. A network is used only where the
/// priors list it, so empty priors give the untrained search.
struct SearchPolicy {
  Policy proof;    ///< Branches in proofs, as the main network does in dives and repairs.
  Policy regions;  ///< Selects the variables that a neighbourhood frees.
  Priors priors;
  std::optional<ValueNetwork> values = std::nullopt;  ///< Scores every value of the decisions.

  /// Adds it to the file of the main network.
  void write_to(TensorFile& file) const;
  /// Null if the file has only one network. Throws InputError if a part is missing or malformed.
  static std::shared_ptr<const SearchPolicy> read_from(const TensorFile& file);
};

}  // namespace graft
