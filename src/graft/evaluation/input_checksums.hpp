#pragma once

#include <map>

#include "graft/evaluation/experiment.hpp"

namespace graft {

/// Computes TrialInputs, and caches the checksum of each file.
class InputChecksums {
 public:
  InputChecksums(const Problem& problem, const ReadOptions& options);

  /// Leaves TrialInputs::brancher empty. `path` is empty for a generated instance.
  TrialInputs identify_instance(const Instance& instance, const std::string& path);
  /// `name` is a brancher's name or file. Returns "" if the file does not exist.
  const std::string& hash_brancher(const std::string& name);

  /// Whether the content of the trial's brancher or instance file has changed. A missing file
  /// counts as unchanged.
  bool has_changed_files(const Trial& trial);

 private:
  const std::string& hash_instance_file(const std::string& path);

  const Problem& problem_;
  std::string options_text_;
  std::map<std::string, std::string> branchers_;
  std::map<std::string, std::string> instance_files_;
};

}  // namespace graft
