#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "graft/network/safetensors.hpp"
#include "graft/network/weights.hpp"

namespace graft {

/// What a policy's Q predicts.
enum class Objective : std::uint8_t {
  quality,  ///< The cost of the solution that a dive will reach.
  proof,    ///< The logarithm of the size of the subtree.
};

std::string_view to_string(Objective objective);

struct SearchPolicy;

/// What identifies a user's model independently of its data: its class, or the names of its arrays
/// and constraints. Each is a phrase such as "array start" or "constraint int_times".
using Traits = std::set<std::string>;

/// A network with what it was trained for. docs/training.md describes the file.
struct Policy {
  Schema schema;
  Objective objective = Objective::quality;
  Weights weights;
  std::string command;  ///< The command that trained it.
  /// Null unless the policy was trained on the whole search for any model.
  std::shared_ptr<const SearchPolicy> search = nullptr;
  Traits traits = {};  ///< Those common to all training instances.

  /// These throw InputError, naming the source and the reason, for an invalid or incomplete policy.
  static Policy load(const std::string& path);
  static Policy parse(std::string_view bytes, std::string_view source);
  static Policy from_tensors(const TensorFile& file);

  TensorFile tensors() const;
  void save(const std::string& path) const;

  /// The same network, laid out for the columns of `expected`, which are matched by name. Columns
  /// that the policy lacks get zero weights, so its Q stays the same until it is trained further.
  /// Throws InputError if the encoding or its version differs, or if a column is not in `expected`.
  Policy adapt_to_schema(const Schema& expected) const;

  /// A warning if the traits `model` differ from those of training, otherwise "".
  std::string get_mismatch_warning(const Traits& model) const;

  /// Throws InputError unless the policy has exactly this schema.
  void require_schema(const Schema& expected) const;
};

}  // namespace graft
