#pragma once

#include <algorithm>

#include "graft/encodings/dual_values.hpp"

namespace graft {

/// The estimated probability of each value of each open variable in a good solution. It starts from
/// the dual values, and runs belief propagation over the all-different constraints, as for
/// matchings. Reusable, to avoid allocations.
struct ValueBeliefs {
  /// Of a larger domain, only the ends and the middle are listed.
  static constexpr int max_listed_values = 128;

  /// The entries of variable v are first[v] up to first[v + 1].
  Buffer<int> first;
  Buffer<int> values;
  Buffer<float> preference;  ///< The value's score from the dual values.
  Buffer<float> early;       ///< Its probability after the first sweep.
  Buffer<float> belief;      ///< Its probability after the last sweep.
  /// The open variables that would lose the value, each counted by 1 / its other values.
  Buffer<float> pressure;

  /// The entry with the highest belief, of a variable that has entries.
  int find_likeliest(int v) const {
    return static_cast<int>(
        std::max_element(belief.begin() + first[v], belief.begin() + first[v + 1]) -
        belief.begin());
  }

  void compute(const ModelGraph& graph, const Domains& x, const OpenModel& open,
               const DualValues& duals);

 private:
  /// A constraint's view of one entry.
  struct Message {
    int entry;
    int slot;  ///< Shared by conflicting entries.
    float divisor;
    float odds;
  };
  struct Group {
    int first_term;
    int end_term;
    int slots;
    float unused_weight;  ///< Near 0 if every value must be assigned.
  };

  void list_values(const ModelGraph& graph, const Domains& x, const OpenModel& open,
                   const DualValues& duals);
  void add_group(const OpenModel& open, const OpenModel::Constraint& constraint);
  void pass_messages(const Group& group);

  Buffer<Message> messages_;
  Buffer<int> term_ends_;  ///< Term t has the messages from term_ends_[t] to term_ends_[t + 1].
  Buffer<Group> groups_;
  Buffer<float> totals_;
  Buffer<char> differs_;
};

}  // namespace graft
