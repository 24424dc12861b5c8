#pragma once

#include <optional>
#include <string>

#include "graft/minizinc/builder.hpp"
#include "graft/search/space_instance.hpp"

namespace graft::flatzinc {

/// The policy that a model's only learned_search names.
struct NamedPolicy {
  std::string name;  ///< See Decisions::policy_name.
  Policy policy;
};

/// The policy that the phases name, if they are one learned_search. Throws InputError if it does
/// not suit its variables.
std::optional<NamedPolicy> find_named_policy(const std::vector<Decisions>& phases);

/// Posts the branchers of a space that was built for a free search, and takes it over. Its restart
/// annotations are recorded in `options`.
SubproblemPtr adopt_built_space(BuiltSpace built, Gecode::FlatZinc::FlatZincOptions& options);

/// FlatZinc as an instance. Its decisions are those of its learned searches, which keep their
/// position among the other annotations, or else its infer_decisions(), which come before them.
/// `source` names it in an InputError, and `named` is set if the model names a policy.
std::unique_ptr<SpaceInstance> make_flatzinc_instance(std::string text, const std::string& source,
                                                      std::optional<NamedPolicy>& named);

}  // namespace graft::flatzinc
