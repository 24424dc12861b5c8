#include "graft/network/search_policy.hpp"

#include <nlohmann/json.hpp>

#include "graft/base/error.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

constexpr const char* priors_key = "priors";
constexpr std::array networks{std::pair("proof.", &SearchPolicy::proof),
                              std::pair("regions.", &SearchPolicy::regions)};

template <class Entries>
void add_with_prefix(const std::string& prefix, const Entries& part, Entries& whole) {
  for (const auto& [name, entry] : part) whole[prefix + name] = entry;
}

template <class Entries>
Entries extract_with_prefix(std::string_view prefix, const Entries& whole) {
  Entries part;
  for (const auto& [name, entry] : whole) {
    if (name.starts_with(prefix)) part[name.substr(prefix.size())] = entry;
  }
  return part;
}

Priors parse_priors(const std::string& text) try {
  const auto tables = nlohmann::json::parse(text).get<std::map<std::string, Priors::Table>>();
  Priors priors;
  for (const auto& [name, table] : tables) {
    const auto* found = std::ranges::find(Priors::names, name);
    if (found == Priors::names.end())
      throw InputError("it has priors for '{}', which this graft does not know",
                       make_excerpt(name));
    for (const auto& [option, value] : table) {
      if (value < Priors::min_value || value > Priors::max_value)
        throw InputError("its prior for '{}' is {}, which is out of range", make_excerpt(option),
                         format_number(value));
    }
    priors[static_cast<Priors::Topic>(found - Priors::names.begin())] = table;
  }
  return priors;
} catch (const nlohmann::json::exception& error) {
  throw InputError("its priors are damaged: {}", error.what());
}

}  // namespace

void SearchPolicy::write_to(TensorFile& file) const {
  for (const auto& [prefix, network] : networks) {
    const TensorFile part = (this->*network).tensors();
    add_with_prefix(prefix, part.metadata, file.metadata);
    add_with_prefix(prefix, part.tensors, file.tensors);
  }
  if (values) values->write_to(file);
  nlohmann::json tables;
  for (int topic = 0; topic < Priors::topics; ++topic)
    tables[Priors::names.at(topic)] = priors[static_cast<Priors::Topic>(topic)];
  file.metadata[priors_key] = tables.dump();
}

std::shared_ptr<const SearchPolicy> SearchPolicy::read_from(const TensorFile& file) {
  if (!file.metadata.contains(priors_key)) return nullptr;
  SearchPolicy parts;
  parts.values = ValueNetwork::read_from(file);
  parts.priors = parse_priors(file.text(priors_key));
  for (const auto& [prefix, network] : networks) {
    TensorFile part{extract_with_prefix(prefix, file.metadata),
                    extract_with_prefix(prefix, file.tensors)};
    part.metadata.erase(priors_key);  // A part has no parts of its own.
    parts.*network = Policy::from_tensors(part);
  }
  return std::make_shared<const SearchPolicy>(std::move(parts));
}

}  // namespace graft
