#pragma once

#include "graft/explain/embedding.hpp"
#include "graft/explain/properties.hpp"
#include "graft/report/grid.hpp"

namespace graft {

/// One graph under a policy and under an untrained network of its size. The rows match.
struct ProbeSample {
  Embedding trained;
  Embedding untrained;
  Properties properties;
};

/// For each property, taken as ranks within each graph:
///
/// - the R^2, on the `held_out` graphs, of a ridge regression that was fitted on the others;
/// - the rank correlation between two vertices' distance and their difference in it.
///
/// Each is given for the embedding, the untrained embedding, and the input features.
Grid probe(const std::vector<ProbeSample>& fitted, const std::vector<ProbeSample>& held_out);

/// The rows on their first two principal components.
std::vector<Place> project_to_principal_plane(const Embedding& embedding);

}  // namespace graft
