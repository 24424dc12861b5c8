#include "graft/evaluation/evaluator.hpp"

#include <algorithm>
#include <set>

namespace graft {

Evaluator::Evaluator(std::vector<Trial> trials) : trials_(std::move(trials)) {
  std::map<std::string, std::set<std::string>> branchers_by_instance;
  for (const Trial& trial : trials_) {
    if (!std::ranges::contains(branchers_, trial.brancher)) branchers_.push_back(trial.brancher);
    branchers_by_instance[trial.instance].insert(trial.brancher);
    auto& [best, horizon] = references_[trial.instance];
    horizon = std::max(horizon, trial.result.seconds);
    for (const std::optional<double>& value : {trial.result.objective, trial.listed}) {
      if (value && (!best || (trial.maximise ? value > best : value < best))) best = value;
    }
  }
  for (const auto& [instance, branchers] : branchers_by_instance) {
    if (branchers.size() == branchers_.size()) paired_instances_.push_back(instance);
  }
  std::erase_if(trials_, [&](const Trial& trial) {
    return !paired_instances_.empty() &&
           !std::ranges::binary_search(paired_instances_, trial.instance);
  });
  for (int i = 0; i < length(trials_); ++i)
    trial_indices_[trials_[i].brancher][trials_[i].instance].push_back(i);
}

bool Evaluator::is_mostly_finished() const {
  std::set<std::string> finished;
  for (const Trial& trial : trials_) {
    if (is_finished(trial.result)) finished.insert(trial.instance);
  }
  return 2 * finished.size() >= paired_instances_.size();
}

double Evaluator::get_score(const Trial& trial, Measure measure) const {
  const auto& [best, horizon] = get_reference(trial);
  if (measure == Measure::gap) return primal_gap(trial.result, best);
  if (measure == Measure::primal_integral) return primal_integral(trial.result, best, horizon);
  if (measure == Measure::log_nodes) return std::log(std::max<double>(1, trial.result.nodes));
  return std::log(std::max(1e-7, time_to_finish(trial.result, horizon)));
}

std::vector<double> Evaluator::get_scores(const std::string& brancher,
                                          const std::function<double(const Trial&)>& score) const {
  std::vector<double> scores;
  for (const auto& [instance, indices] : trial_indices_.at(brancher)) {
    double sum = 0;
    for (const int index : indices) sum += score(trials_[index]);
    scores.push_back(sum / length(indices));
  }
  return scores;
}

std::vector<double> Evaluator::get_scores(const std::string& brancher, Measure measure) const {
  return get_scores(brancher, [&](const Trial& trial) { return get_score(trial, measure); });
}

double Evaluator::get_mean(const std::string& brancher, Measure measure) const {
  return PairedStatistics(get_scores(brancher, measure)).mean;
}

PairedStatistics Evaluator::compare(const std::string& brancher, const std::string& baseline,
                                    Measure measure) const {
  std::vector<double> differences = get_scores(brancher, measure);
  differences.resize(paired_instances_.size());
  std::ranges::transform(differences, get_scores(baseline, measure), differences.begin(),
                         std::minus());
  return PairedStatistics(differences);
}

std::optional<double> Evaluator::get_speed_up(const std::string& brancher,
                                              const std::string& baseline) const {
  std::vector<double> instance_logs;
  for (const std::string& instance : paired_instances_) {
    std::vector<double> logs;
    for (const int i : trial_indices_.at(brancher).at(instance)) {
      for (const int j : trial_indices_.at(baseline).at(instance)) {
        if (trials_[i].seed != trials_[j].seed) continue;
        logs.push_back(std::log(speed_up(trials_[i].result, trials_[j].result, trials_[i].maximise,
                                         references_.at(instance).horizon)));
      }
    }
    if (!logs.empty()) instance_logs.push_back(PairedStatistics(logs).mean);
  }
  if (instance_logs.empty()) return std::nullopt;
  return std::exp(PairedStatistics(instance_logs).mean);
}

}  // namespace graft
