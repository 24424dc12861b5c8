#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graft/graph/formats/formats.hpp"

namespace graft::formats {

/// Whether a column title or an attribute name denotes a weight, as "cost" and "distance" do.
bool is_weight_title(std::string_view title);
/// Whether it denotes an identifier or a category, such as Gephi's "Id" and "Type".
bool is_identifier_title(std::string_view title);

/// The names and values of the attributes of one vertex or edge.
using Attributes = std::vector<std::pair<std::string, std::string>>;

/// Extracts the weights of either the vertices or the edges from named attributes, for GraphML and
/// DOT. An attribute that may be a weight is used or rejected, never dropped.
class WeightReader {
 public:
  enum class Element : std::uint8_t { vertex, edge };

  WeightReader(Element element, std::string path, ParsedGraph& parsed);

  /// The weight of one element; nullopt if it has none or the problem does not use it.
  std::optional<double> read_weight(const Attributes& attributes);
  /// Call after the last element. Throws InputError if the weight attribute is ambiguous.
  void finish() const;

 private:
  /// In descending order of precedence.
  enum class Role : std::uint8_t { weight, value, weight_synonym, unknown, ignored };

  Role classify_name(std::string_view name) const;
  Role classify_attribute(const std::string& name, std::string_view value);
  void finish_vertices() const;
  void finish_edges() const;

  Element element_;
  std::string path_;
  ParsedGraph& parsed_;
  std::map<std::string, Role> role_cache_;
  /// For each role, the attributes that had the highest precedence on some element.
  std::map<Role, std::set<std::string>> candidates_;
};

}  // namespace graft::formats
