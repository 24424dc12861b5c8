#pragma once

#include <set>

#include "graft/evaluation/experiment.hpp"
#include "graft/training/options.hpp"

namespace graft {

/// The traits that all these instances have.
Traits intersect_traits(const NamedInstances& instances);

/// Splits the instances into disjoint training, validation and held-out sets, by fingerprint. Of a
/// directory's distinct files, every fifth validates and every fifth is held out. A family draws
/// the sets from separate random streams; instances that it repeats are split like files.
class InstanceSource {
 public:
  /// Throws InputError unless there are at least two distinct instances. With `reading_seconds`, it
  /// reads the files in a shuffled order, and stops once it has a few and that time is up.
  InstanceSource(const Problem& problem, const TrainOptions& options,
                 std::optional<double> reading_seconds = std::nullopt);

  /// Returns a training instance. `random` must be of the training stream.
  std::shared_ptr<const Instance> draw(Random& random) const;

  NamedInstances training;  ///< For a family, only a fallback for draw().
  NamedInstances validation;
  NamedInstances held_out;
  std::string checksum;  ///< Of a directory's instances in their order; empty for a family.
  /// The training and validation instances of a family that repeats instances.
  std::set<std::string> seen_fingerprints;
  std::vector<std::string> notes;  ///< For the user.

 private:
  void read_directory(const TrainOptions& options, std::optional<double> seconds);
  void sample_family(const TrainOptions& options);
  /// The set for the distinct instance of that number, from 1.
  NamedInstances& select_set(int number, int max_reserved_count);

  const Problem& problem_;
  std::string family_;
  /// A family's validation and held-out instances: their fingerprints, and as a faster filter their
  /// numbers of vertices and edges.
  std::set<std::string> reserved_fingerprints_;
  std::set<std::pair<int, std::int64_t>> reserved_sizes_;
};

}  // namespace graft
