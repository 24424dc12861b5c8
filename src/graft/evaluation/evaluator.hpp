#pragma once

#include <array>
#include <map>

#include "graft/evaluation/experiment.hpp"
#include "graft/evaluation/metrics.hpp"

namespace graft {

/// What branchers are ranked by. Lower is better.
enum class Measure : std::uint8_t { gap, primal_integral, log_time, log_nodes };

/// Applies the metrics to the trials of one comparison. Every mean is over instances, with an
/// instance's seeds averaged first.
class Evaluator {
 public:
  /// What a trial is measured against.
  struct Reference {
    std::optional<double> best;  ///< The best objective that is listed or that any trial reached.
    double horizon = 0;          ///< The seconds of the longest trial.
  };

  /// Keeps only the instances that every brancher ran, unless there are none.
  explicit Evaluator(std::vector<Trial> trials);

  const std::vector<Trial>& get_trials() const { return trials_; }
  /// In the order of their first trials.
  const std::vector<std::string>& get_branchers() const { return branchers_; }
  /// The instances that every brancher ran, in the order of get_scores().
  const std::vector<std::string>& get_paired_instances() const { return paired_instances_; }
  int get_unpaired_count() const { return length(references_) - length(paired_instances_); }
  const Reference& get_reference(const Trial& trial) const {
    return references_.at(trial.instance);
  }
  /// Whether some trial finished on at least half of the instances.
  bool is_mostly_finished() const;

  double get_score(const Trial& trial, Measure measure) const;
  /// For each of the brancher's instances, the mean of score(trial) over its seeds.
  std::vector<double> get_scores(const std::string& brancher,
                                 const std::function<double(const Trial&)>& score) const;
  std::vector<double> get_scores(const std::string& brancher, Measure measure) const;
  double get_mean(const std::string& brancher, Measure measure) const;

  /// The brancher's scores minus the baseline's, on the paired instances.
  PairedStatistics compare(const std::string& brancher, const std::string& baseline,
                           Measure measure) const;
  /// The geometric mean of speed_up() over the runs with the same instance and seed, if any.
  std::optional<double> get_speed_up(const std::string& brancher,
                                     const std::string& baseline) const;

 private:
  std::vector<Trial> trials_;
  std::vector<std::string> branchers_;
  std::vector<std::string> paired_instances_;
  std::map<std::string, Reference> references_;
  /// Indices into `trials_`, by brancher and then by instance.
  std::map<std::string, std::map<std::string, std::vector<int>>> trial_indices_;
};

}  // namespace graft
