#pragma once

#include "graft/search/problem.hpp"

namespace graft {

/// Classifies the files of a directory, sorted by name. Hidden files, and graft's own policies,
/// logs and results, are in neither list.
struct InstanceDirectory {
  InstanceDirectory(const Problem& problem, const std::string& directory);

  std::vector<std::string> instance_paths;
  /// The rest, such as a README or a table of best values. Nearly any text parses as a list of
  /// edges, so the readers cannot reject them.
  std::vector<std::string> ignored_names;
};

}  // namespace graft
