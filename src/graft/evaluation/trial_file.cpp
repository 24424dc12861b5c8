#include "graft/evaluation/trial_file.hpp"

#include <array>
#include <filesystem>
#include <format>
#include <map>
#include <ranges>
#include <set>

#include "graft/base/files.hpp"
#include "graft/base/tables/table.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

constexpr std::array<std::string_view, 21> csv_columns{
    "instance",         "brancher", "status",      "limited",
    "objective",        "bound",    "seconds",     "first_objective",
    "first_seconds",    "nodes",    "failures",    "network_calls",
    "network_seconds",  "maximise", "seed",        "best_known",
    "improvements",     "settings", "fingerprint", "instance_checksum",
    "brancher_checksum"};
constexpr int min_column_count = 18;  // The checksum columns are optional.

int find_column(std::string_view name) {
  return static_cast<int>(std::ranges::find(csv_columns, name) - csv_columns.begin());
}

std::string format_optional(const std::optional<double>& value) {
  return value ? format_number(*value) : "";
}

/// Pairs of seconds and objective.
std::string format_improvements(const std::vector<Improvement>& improvements) {
  const auto format_pair = [](const Improvement& each) {
    return format_number(each.seconds) + " " + format_number(each.objective);
  };
  return join(improvements | std::views::transform(format_pair), " ");
}

std::vector<Improvement> parse_improvements(const Table& table, std::string_view text) {
  Lines field("", text);
  field.next();
  const std::vector<std::string_view>& words = field.words();
  std::vector<Improvement> improvements;
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
    improvements.push_back({table.lines().number(words[i], "an improvement's time"),
                            table.lines().number(words[i + 1], "an improvement")});
  }
  return improvements;
}

Trial parse_trial(const Table& table) {
  const auto text = [&](std::string_view name) { return table.text(find_column(name), name); };
  const auto number = [&](std::string_view name) { return table.number(find_column(name), name); };
  const auto count = [&](std::string_view name) {
    return static_cast<std::int64_t>(std::clamp(number(name), 0.0, 1e18));
  };
  const auto optional = [&](std::string_view name) {
    return table.fields()[find_column(name)].empty() ? std::nullopt : std::optional(number(name));
  };
  Trial trial{unescape_csv_field(text("instance")),
              unescape_csv_field(text("brancher")),
              number("maximise") != 0,
              {}};
  Result& result = trial.result;
  for (const Status status : {Status::optimal, Status::feasible, Status::infeasible}) {
    if (text("status") == to_string(status)) result.status = status;
  }
  result.limited = number("limited") != 0;
  result.objective = optional("objective");
  result.bound = optional("bound");
  result.seconds = number("seconds");
  if (result.objective) result.improvements = parse_improvements(table, text("improvements"));
  trial.seed = count("seed");
  trial.listed = optional("best_known");
  result.nodes = count("nodes");
  result.failures = count("failures");
  result.network_calls = count("network_calls");
  result.network_seconds = number("network_seconds");
  const auto optional_text = [&](std::string_view name) {
    return find_column(name) < length(table.fields())
               ? unescape_csv_field(table.fields()[find_column(name)])
               : "";
  };
  trial.inputs = {optional_text("fingerprint"), optional_text("instance_checksum"),
                  optional_text("brancher_checksum")};
  return trial;
}

void require_same_inputs(const std::vector<Trial>& existing, const std::vector<Trial>& added,
                         const std::string& source) {
  std::map<std::string, const TrialInputs*> instances;
  std::map<std::string, const TrialInputs*> branchers;
  for (const Trial& trial : existing) {
    if (trial.inputs.is_recorded())
      instances[trial.instance] = branchers[trial.brancher] = &trial.inputs;
  }
  for (const Trial& trial : added) {
    if (!trial.inputs.is_recorded()) continue;
    const auto instance = instances.find(trial.instance);
    if (instance != instances.end() && !instance->second->has_same_instance(trial.inputs)) {
      throw InputError(
          "{} was run on another version of the instance {}, or read it with other options", source,
          trial.instance);
    }
    const auto brancher = branchers.find(trial.brancher);
    if (brancher != branchers.end() && brancher->second->brancher != trial.inputs.brancher) {
      throw InputError("{} was run with another version of the brancher {}", source,
                       trial.brancher);
    }
  }
}

}  // namespace

std::string TrialFile::to_csv() const {
  std::string text = std::format("{}\n", join(csv_columns, ","));
  for (const auto& [instance, brancher, maximise, result, seed, listed, inputs] : trials) {
    const std::vector<Improvement>& improvements = result.improvements;
    text += std::format("{},{},{},{:d},{},{},{},{},{},{},{},{},{:d},{},{},{},{},{},{},{}\n",
                        escape_csv_field(instance), escape_csv_field(brancher),
                        to_string(result.status), result.limited, format_optional(result.objective),
                        format_optional(result.bound), format_number(result.seconds),
                        improvements.empty() ? ","
                                             : format_number(improvements[0].objective) + "," +
                                                   format_number(improvements[0].seconds),
                        result.nodes, result.failures, result.network_calls,
                        format_number(result.network_seconds), maximise, seed,
                        format_optional(listed), format_improvements(improvements),
                        escape_csv_field(settings), escape_csv_field(inputs.fingerprint),
                        escape_csv_field(inputs.instance), escape_csv_field(inputs.brancher));
  }
  return text;
}

TrialFile TrialFile::read(const std::string& path) {
  const std::string text = read_file(path);
  Table table(Lines(path, text));
  if (!table.next() ||
      !(std::ranges::equal(table.fields(), csv_columns) ||
        std::ranges::equal(table.fields(), std::span(csv_columns).first(min_column_count)))) {
    throw InputError("{} is not a file that 'compare --csv' wrote", path);
  }
  TrialFile file;
  while (table.next()) {
    const std::string settings =
        unescape_csv_field(table.text(find_column("settings"), "the column 'settings'"));
    if (!file.trials.empty() && settings != file.settings)
      table.lines().fail("the settings differ from the first row's");
    file.settings = settings;
    file.trials.push_back(parse_trial(table));
  }
  return file;
}

void TrialFile::merge(const TrialFile& other, const std::string& source) {
  if (other.trials.empty()) return;
  if (settings.empty()) settings = other.settings;
  if (settings != other.settings) {
    throw InputError("{} was run with other settings: '{}', not '{}'", source, other.settings,
                     settings);
  }
  require_same_inputs(trials, other.trials, source);
  std::set<Trial::Key> keys;
  for (const Trial& trial : trials) keys.insert(trial.get_key());
  for (const Trial& trial : other.trials) {
    if (keys.insert(trial.get_key()).second) trials.push_back(trial);
  }
}

bool TrialFile::supersedes(const std::string& path) const try {
  std::set<std::pair<Trial::Key, double>> runs;  // A repeated run has another time.
  for (const Trial& trial : trials) runs.emplace(trial.get_key(), trial.result.seconds);
  return std::filesystem::is_regular_file(path) &&
         std::ranges::all_of(read(path).trials, [&](const Trial& trial) {
           return runs.contains({trial.get_key(), trial.result.seconds});
         });
} catch (const InputError&) {
  return false;
}

std::vector<Trial> TrialFile::get_distinct_trials() const {
  std::map<std::string, std::string> names_by_fingerprint;
  std::map<std::string, std::string> first_names;
  for (const Trial& trial : trials) {
    if (trial.inputs.fingerprint.empty()) continue;
    first_names[trial.instance] =
        names_by_fingerprint.try_emplace(trial.inputs.fingerprint, trial.instance).first->second;
  }
  std::vector<Trial> distinct;
  std::set<Trial::Key> keys;
  for (Trial trial : trials) {
    if (first_names.contains(trial.instance)) trial.instance = first_names.at(trial.instance);
    if (keys.insert(trial.get_key()).second) distinct.push_back(std::move(trial));
  }
  return distinct;
}

}  // namespace graft
