#include "graft/cli/output.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>

#include "graft/base/text.hpp"
#include "graft/evaluation/summary.hpp"

namespace graft::cli {
namespace {

using Json = nlohmann::json;

/// Whether the name is a number that every JSON reader gives back unchanged.
bool is_plain_integer(const std::string& name) {
  constexpr std::size_t max_digits = 15;
  std::int64_t value = 0;
  std::from_chars(name.data(), name.data() + name.size(), value);
  return name.size() <= max_digits && std::to_string(value) == name;
}

Json solution_to_json(const Facts& facts, const Solution& solution) {
  const Listing listing = facts.form->listing(solution);
  if (listing.values) {
    Json values = Json::object();
    for (int i = 0; i < length(listing.vertices); ++i) {
      values[facts.name(listing.vertices[i])] = (*listing.values)[i];
    }
    return values;
  }
  const bool are_integers = std::ranges::all_of(facts.names, is_plain_integer);
  Json names = Json::array();
  for (const int v : listing.vertices) {
    names.push_back(are_integers ? Json(std::stoll(facts.name(v))) : Json(facts.name(v)));
  }
  return names;
}

Json number_to_json(const std::optional<double>& value) {
  if (!value) return nullptr;
  const bool is_integer = *value == std::floor(*value) && std::abs(*value) < 1e15;
  return is_integer ? Json(static_cast<std::int64_t>(*value)) : Json(*value);
}

/// Phrases of one topic are joined.
Json reading_to_json(const InputDescription& reading) {
  Json topics = Json::object();
  for (const auto& [topic, phrase] : reading) {
    topics[topic] =
        topics.contains(topic) ? topics[topic].get<std::string>() + "; " + phrase : phrase;
  }
  return topics;
}

}  // namespace

ResultFormatter::ResultFormatter(const Instance& instance, const Result& result)
    : facts_(instance.facts),
      result_(result),
      printed_(result.space ? instance.print(*result.space) : "") {
  instance.facts.form->adapt(facts_, instance, result.solution);
  if (!printed_.empty() && !printed_.ends_with('\n')) printed_ += '\n';
}

std::string ResultFormatter::to_json() const {
  const bool solved = result_.objective.has_value();
  Json json{
      {"status", to_string(result_.status)},
      {"objective", number_to_json(result_.objective)},
      {"bound", number_to_json(result_.bound)},
      {"solution", solved ? solution_to_json(facts_, result_.solution) : Json()},
      {"vertices", facts_.vertices},
      {"edges", facts_.edges},
      {"reading", reading_to_json(facts_.reading)},
      {"seconds", result_.seconds},
      {"first_objective", solved ? number_to_json(result_.improvements[0].objective) : Json()},
      {"first_seconds", solved ? Json(result_.improvements[0].seconds) : Json()},
      {"nodes", result_.nodes},
      {"failures", result_.failures},
      {"network_calls", result_.network_calls},
      {"network_seconds", result_.network_seconds}};
  json["subsolvers"] = Json::array();
  for (const auto& [name, seconds, improvements] : result_.subsolvers)
    json["subsolvers"].push_back(
        {{"name", name}, {"seconds", seconds}, {"improvements", improvements}});
  if (!printed_.empty()) json["printed"] = printed_;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string ResultFormatter::to_text() const {
  const std::string size =
      facts_.keeps_spaces || (facts_.form == Form::values && facts_.edges == 0)
          ? std::format("{} variables", facts_.vertices)
          : std::format("{} vertices, {} edges", facts_.vertices, facts_.edges);
  std::string text = std::format(
      "status     {}\nobjective  {}\nbound      {}\ninstance   {}\n"
      "search     {:.3f} s, {} nodes, {} failures\nnetwork    {:.3f} s, {} calls\n",
      to_string(result_.status), format_objective(result_.objective),
      format_objective(result_.bound), size, result_.seconds, result_.nodes, result_.failures,
      result_.network_seconds, result_.network_calls);
  for (const auto& [topic, phrase] : facts_.reading)
    text += std::format("{:11}{}\n", topic, phrase);
  if (!result_.objective) return text;
  if (!printed_.empty()) return text + "solution\n" + printed_;
  const bool has_spaces = std::ranges::any_of(
      facts_.names, [](const std::string& name) { return name.find(' ') != std::string::npos; });
  const std::vector<std::string> entries =
      facts_.form->listing(result_.solution).entries(facts_, '=');
  return text + std::format("solution   {}\n", join(entries, has_spaces ? "; " : " "));
}

std::string ResultFormatter::to_solution_file() const {
  return printed_.empty() ? facts_.form->file(facts_, result_.solution) : printed_;
}

}  // namespace graft::cli
