#include "graft/policies/shipped.hpp"

#include <format>

#include "graft/base/error.hpp"
#include "graft/base/text.hpp"

namespace graft {

namespace {

/// The directory under models/ that has the policy of a problem.
std::string get_policy_directory(std::string_view problem, Objective objective) {
  std::string name = to_lower(problem);
  if (name == "vertex-cover" || name == "independent-set" || name == "clique") return "cover";
  if (name == "balanced-cut") return objective == Objective::quality ? "balanced_cut" : "cut";
  if (name == "max-cut") return "cut";
  if (name == "colouring") return "coloring";
  return name;
}

}  // namespace

std::optional<Policy> find_shipped_policy(std::string_view problem, Objective objective) {
  const std::string name =
      std::format("{}/{}", get_policy_directory(problem, objective), to_string(objective));
  for (const EmbeddedFile& policy : get_embedded_policies()) {
    if (policy.name == name) return Policy::parse(policy.bytes, name);
  }
  return std::nullopt;
}

Policy shipped_policy(std::string_view problem, Objective objective) {
  if (std::optional<Policy> found = find_shipped_policy(problem, objective))
    return *std::move(found);
  std::vector<std::string_view> known;
  for (const EmbeddedFile& policy : get_embedded_policies()) known.push_back(policy.name);
  throw InputError("no policy '{}/{}' comes with graft; there are: {}", problem,
                   to_string(objective), join(known, ", "));
}

const Policy& get_general_policy() {
  static const Policy policy = shipped_policy("general", Objective::quality);
  return policy;
}

}  // namespace graft
