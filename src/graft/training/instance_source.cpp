#include "graft/training/instance_source.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "graft/base/fingerprint.hpp"
#include "graft/base/parallel.hpp"
#include "graft/base/stopwatch.hpp"
#include "graft/base/text.hpp"
#include "graft/training/instance_directory.hpp"

namespace graft {
namespace {

/// A distinct instance of a family, with the stream that generated it first.
struct DistinctInstance {
  std::shared_ptr<const Instance> instance;
  std::string fingerprint;
  Stream stream;
  bool is_repeated = false;
};

/// Draws from all three streams. The training draws only detect whether the family repeats.
std::vector<DistinctInstance> draw_distinct(const Problem& problem, const TrainOptions& options) {
  constexpr int max_held_out_count = 100;
  constexpr int training_draw_count = 20;
  std::vector<DistinctInstance> distinct;
  std::map<std::string, int> indices;
  for (const auto& [stream, count] :
       {std::pair(Stream::training, training_draw_count),
        std::pair(Stream::validation, options.validation),
        std::pair(Stream::held_out, std::min(options.validation, max_held_out_count))}) {
    for (int i = 0; i < count; ++i) {
      Random random(options.seed, stream, i);
      std::shared_ptr<const Instance> instance = problem.generate(options.family, random);
      const std::string fingerprint = compute_fingerprint(instance->text());
      const auto [entry, is_new] = indices.emplace(fingerprint, length(distinct));
      if (is_new || fingerprint.empty()) {
        distinct.push_back({std::move(instance), fingerprint, stream});
      } else {
        distinct[entry->second].is_repeated = true;
      }
    }
  }
  return distinct;
}

}  // namespace

Traits intersect_traits(const NamedInstances& instances) {
  Traits common;
  for (const auto& [name, instance] : instances) {
    const Traits& traits = instance->facts.traits;
    if (traits.empty()) continue;
    if (common.empty()) common = traits;
    std::erase_if(common, [&](const std::string& trait) { return !traits.contains(trait); });
  }
  return common;
}

InstanceSource::InstanceSource(const Problem& problem, const TrainOptions& options,
                               std::optional<double> reading_seconds)
    : problem_(problem), family_(options.family) {
  if (family_.empty()) {
    read_directory(options, reading_seconds);
  } else {
    sample_family(options);
  }
}

NamedInstances& InstanceSource::select_set(int number, int max_reserved_count) {
  NamedInstances& set = number % 5 == 2 ? validation : held_out;
  return (number % 5 == 2 || number % 5 == 4) && length(set) < max_reserved_count ? set : training;
}

void InstanceSource::sample_family(const TrainOptions& options) {
  constexpr int max_seen_count = 10'000;  // The limit of a policy file's header.
  const std::vector<DistinctInstance> distinct = draw_distinct(problem_, options);
  if (distinct.size() < 2) {
    throw InputError(
        "the family '{}' gives the same instance every time, and training needs one to learn from "
        "and another to validate on; give a parameter a range, as in lattice:side=4-12, or add a "
        "family with '+'",
        family_);
  }
  const bool has_repeats = std::ranges::any_of(distinct, &DistinctInstance::is_repeated);
  const bool has_validation = std::ranges::any_of(distinct, [](const DistinctInstance& each) {
    return each.stream == Stream::validation && !each.is_repeated;
  });
  int split_count = 0;
  for (const auto& [instance, fingerprint, stream, is_repeated] : distinct) {
    NamedInstances* set = stream == Stream::validation ? &validation : &held_out;
    if (stream == Stream::training) set = &training;
    if (is_repeated || !has_validation) set = &select_set(++split_count, options.validation);
    if (set != &training || training.empty())
      set->push_back({std::to_string(set->size()), instance});
    if (fingerprint.empty()) continue;
    if (has_repeats && set != &held_out && length(seen_fingerprints) < max_seen_count)
      seen_fingerprints.insert(fingerprint);
    if (set == &training) continue;
    reserved_fingerprints_.insert(fingerprint);
    reserved_sizes_.emplace(instance->facts.vertices, instance->facts.edges);
  }
  if (!has_repeats) return;
  notes.push_back(std::format(
      "the family repeats instances: {} distinct ones validate and {} are held out, and training "
      "uses none of these",
      validation.size(), held_out.size()));
}

void InstanceSource::read_directory(const TrainOptions& options, std::optional<double> seconds) {
  auto [paths, ignored_names] = InstanceDirectory(problem_, options.folder);
  if (!ignored_names.empty()) {
    notes.push_back(std::format("left out of {}, as they do not look like instances: {}",
                                options.folder, join(ignored_names, ", ")));
  }
  if (seconds) Random(options.seed, Stream::training).shuffle(paths);
  const int min_count = seconds ? std::min(5, length(paths)) : length(paths);
  const int max_count = seconds ? std::min(200, length(paths)) : min_count;
  std::vector<std::shared_ptr<const Instance>> loaded(max_count);
  std::vector<std::string> fingerprints(max_count);
  const Stopwatch stopwatch;
  const auto should_read = [&](int i) {
    return i < min_count || (i < max_count && stopwatch.seconds() < *seconds);
  };
  const int read_count = run_jobs(options.threads, should_read, [&](int i) {
    loaded[i] = problem_.read_with(paths[i], options.input);
    fingerprints[i] = compute_fingerprint(loaded[i]->text());
  });
  std::set<std::string> known;
  std::string hashed;
  int distinct_count = 0;
  for (int i = 0; i < read_count; ++i) {
    if (!known.insert(fingerprints[i]).second && !fingerprints[i].empty()) continue;
    // A resumed run may read more files or fewer, which are split in the same way.
    if (i < min_count) hashed += fingerprints[i];
    select_set(++distinct_count, options.validation).push_back({paths[i], loaded[i]});
  }
  checksum = compute_crc64(seconds ? std::format("{} {}", hashed, paths.size()) : hashed);
  if (validation.empty()) {
    throw InputError("{} holds {} distinct instances; training needs one and validation another{}",
                     options.folder, distinct_count,
                     notes.empty() ? "" : std::format(" ({})", notes[0]));
  }
  if (read_count < length(paths)) {
    notes.push_back(std::format("training takes {} of the {} files in {}", read_count, paths.size(),
                                options.folder));
  }
  if (distinct_count < read_count) {
    notes.push_back(
        std::format("{} of the {} files in {} repeat another's instance, and are left out",
                    read_count - distinct_count, read_count, options.folder));
  }
}

std::shared_ptr<const Instance> InstanceSource::draw(Random& random) const {
  constexpr int max_attempts = 100;
  for (int attempt = 0; attempt < max_attempts && !family_.empty(); ++attempt) {
    std::shared_ptr<const Instance> instance = problem_.generate(family_, random);
    if (!reserved_sizes_.contains({instance->facts.vertices, instance->facts.edges}) ||
        !reserved_fingerprints_.contains(compute_fingerprint(instance->text()))) {
      return instance;
    }
  }
  return random.draw_element(training).instance;
}

}  // namespace graft
