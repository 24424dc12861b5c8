#pragma once

// Trials as CSV files, which comparisons write, resume from and merge.

#include "graft/evaluation/experiment.hpp"

namespace graft {

struct TrialFile {
  /// The problem, search, limits and policies. Only trials with the same settings may be merged.
  std::string settings;
  std::vector<Trial> trials;

  static TrialFile read(const std::string& path);
  std::string to_csv() const;

  /// Adds the trials of `other` whose keys are new. Throws InputError, naming `source`, if its
  /// settings differ, or if an instance or brancher of the same name has other checksums there.
  void merge(const TrialFile& other, const std::string& source);

  /// Whether `path` holds only runs that this file has too, so that replacing it loses nothing.
  bool supersedes(const std::string& path) const;

  /// The trials with each distinct instance once, under its first name. Duplicates would make
  /// confidence intervals too narrow.
  std::vector<Trial> get_distinct_trials() const;
};

}  // namespace graft
