#include "graft/graph/formats/weight_reader.hpp"

#include <algorithm>
#include <format>

#include "graft/base/tables/titles.hpp"

namespace graft::formats {

bool is_weight_title(std::string_view title) {
  return matches_title(title, {"weight", "weights", "w", "wt", "value", "cost", "distance", "dist",
                               "length", "capacity", "strength", "score", "rating", "count"});
}

bool is_identifier_title(std::string_view title) {
  return matches_title(title, {"", "key", "type"});
}

WeightReader::WeightReader(Element element, std::string path, ParsedGraph& parsed)
    : element_(element), path_(std::move(path)), parsed_(parsed) {
  const std::vector<std::string>& columns = parsed.options.columns;
  if (!columns.empty() && (columns.size() < 2 || columns.size() > 3 ||
                           to_lower(columns[0]) != "source" || to_lower(columns[1]) != "target")) {
    throw InputError("{}: for GraphML and DOT, --columns is source,target[,WEIGHT_ATTRIBUTE]",
                     path_);
  }
}

WeightReader::Role WeightReader::classify_name(std::string_view name) const {
  const std::vector<std::string>& columns = parsed_.options.columns;
  if (element_ == Element::edge && !columns.empty()) {
    return columns.size() == 3 && to_lower(name) == to_lower(columns[2]) ? Role::weight
                                                                         : Role::ignored;
  }
  if (matches_title(name, {"weight"})) return Role::weight;
  const bool is_layout =
      matches_title(name, {"color", "fillcolor", "fontcolor", "fontsize", "penwidth", "arrowsize",
                           "minlen", "labelangle", "labeldistance", "labelfontsize", "style"});
  if (is_layout || is_identifier_title(name)) return Role::ignored;
  if (element_ == Element::edge) {
    if (matches_title(name, {"value"})) return Role::value;
    return is_weight_title(name) ? Role::weight_synonym : Role::unknown;
  }
  if (matches_title(name,
                    {"label", "name", "size", "width", "height", "x", "y", "z", "r", "g", "b"}))
    return Role::ignored;
  const bool is_synonym = is_weight_title(name) || to_lower(name).contains("weight") ||
                          matches_title(name, {"wgt", "vwgt", "price", "prize", "profit"});
  // Network analysis tools export statistics such as Gephi's "Weighted Degree".
  return is_synonym && !to_lower(name).contains("weighted") ? Role::weight_synonym : Role::unknown;
}

WeightReader::Role WeightReader::classify_attribute(const std::string& name,
                                                    std::string_view value) {
  if (value.empty()) return Role::ignored;
  const auto [entry, inserted] = role_cache_.try_emplace(name);
  if (inserted) entry->second = classify_name(name);
  const Role role = entry->second;
  if (role == Role::unknown) return parse_number(value) ? role : Role::ignored;
  // "3,5" and "5 km" are malformed weights, whereas "strong" is a category.
  if (role == Role::weight_synonym && value.find_first_of("0123456789") == std::string_view::npos) {
    return Role::ignored;
  }
  return role;
}

std::optional<double> WeightReader::read_weight(const Attributes& attributes) {
  Role best_role = Role::ignored;
  for (const auto& [name, value] : attributes) {
    best_role = std::min(best_role, classify_attribute(name, trim(value)));
  }
  const bool is_vertex = element_ == Element::vertex;
  if (is_vertex && best_role == Role::weight) parsed_.has_vertex_weights = true;
  if (!(is_vertex ? parsed_.used.vertices : parsed_.used.edges)) return std::nullopt;

  std::optional<double> weight;
  for (const auto& [name, value] : attributes) {
    const Role role = classify_attribute(name, trim(value));
    if (role == Role::ignored || (role != best_role && best_role <= Role::value)) continue;
    candidates_[role].insert(std::format("'{}'", make_excerpt(to_lower(name))));
    if (role == Role::unknown || (is_vertex && role != Role::weight)) continue;
    const std::optional<double> number = parse_number(trim(value));
    if (!number) {
      throw InputError("{}: the weight '{}' in the attribute '{}' is not a number", path_,
                       make_excerpt(value), make_excerpt(name));
    }
    if (role <= Role::value && weight && weight != number) {
      throw InputError("{}: the attribute '{}' gives one {} two weights, {} and {}", path_,
                       make_excerpt(name), is_vertex ? "vertex" : "edge", format_number(*weight),
                       format_number(*number));
    }
    weight = number;
  }
  return weight;
}

void WeightReader::finish() const {
  if (element_ == Element::vertex) {
    finish_vertices();
  } else if (parsed_.used.edges) {
    finish_edges();
  }
}

void WeightReader::finish_vertices() const {
  if (candidates_.contains(Role::weight_synonym)) {
    throw InputError(
        "{}: the vertex attribute {} may hold weights; rename it to 'weight', or give --unweighted",
        path_, join(candidates_.at(Role::weight_synonym), " or "));
  }
  if (candidates_.contains(Role::unknown) && !candidates_.contains(Role::weight)) {
    parsed_.notes.push_back(
        std::format("each vertex weighs 1; to use the attribute {}, rename it to 'weight'",
                    join(candidates_.at(Role::unknown), " or ")));
  }
}

void WeightReader::finish_edges() const {
  const std::vector<std::string>& columns = parsed_.options.columns;
  if (candidates_.empty()) {
    if (columns.size() < 3) return;
    throw InputError("{}: no edge has the attribute '{}' of --columns", path_, columns[2]);
  }
  const Role best_role = candidates_.begin()->first;
  std::set<std::string> names;
  for (const auto& [role, role_names] : candidates_) {
    if (role != Role::unknown || best_role > Role::value) names.insert_range(role_names);
  }
  if (best_role == Role::unknown || names.size() > 1) {
    throw InputError(
        "{}: the edge attribute {} may hold the weights; give --columns source,target,ATTRIBUTE to "
        "select one, or --columns source,target for weights of 1",
        path_, join(names, " or "));
  }
  parsed_.reading.emplace_back("weights", "of the edges, from " + *names.begin());
}

}  // namespace graft::formats
