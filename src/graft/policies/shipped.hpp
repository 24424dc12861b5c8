#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "graft/base/embedded.hpp"
#include "graft/network/policy.hpp"

namespace graft {

/// Every models/<directory>/<objective>.safetensors, named "<directory>/<objective>".
std::span<const EmbeddedFile> get_embedded_policies();

std::optional<Policy> find_shipped_policy(std::string_view problem, Objective objective);

/// A policy that comes with graft, by the name of its problem or of its directory, such as
/// shipped_policy("vertex-cover", Objective::quality). Throws InputError if there is none.
Policy shipped_policy(std::string_view problem, Objective objective);

/// The policy for any model, which was trained on many kinds of them.
const Policy& get_general_policy();

}  // namespace graft
