#pragma once

#include <string>
#include <vector>

namespace graft {

/// The names of an encoding and of its feature columns. A policy records the schema that it was
/// trained on, and fits any encoding of the same name and version that has all of its columns.
struct Schema {
  std::string name;
  std::vector<std::string> node_features;
  std::vector<std::string> move_features;
  /// Raise this when a column keeps its name but changes its meaning or scale, or when the arcs
  /// change, so that older policies are refused. Adding a column needs no new version.
  int version = 1;

  bool operator==(const Schema&) const = default;
};

}  // namespace graft
