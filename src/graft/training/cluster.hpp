#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graft/training/communicator.hpp"

namespace graft {

/// The environment variables that mpirun, mpiexec or srun has set for this process.
struct LauncherEnvironment {
  /// None if no launcher started this process as part of a job.
  static std::optional<LauncherEnvironment> detect();
  bool has_other_ranks() const { return rank > 0 || size > 1; }

  std::string rank_variable;
  int rank = 0;
  int size = 0;  ///< 0 if the launcher does not set it.
};

/// The ranks of an MPI job, or this process alone. Every rank must call the collective operations
/// in the same order, from one thread at a time.
class Cluster {
 public:
  /// Throws InputError if a launcher started several processes that MPI does not connect. A process
  /// may construct only one.
  Cluster();
  ~Cluster();
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  int get_rank() const { return world_ ? world_->get_rank() : 0; }
  int get_size() const { return world_ ? world_->get_size() : 1; }

  /// Starts a non-blocking all-reduce, in place. `values` must live until test_sum() returns true.
  void start_sum(std::span<double> values);
  bool test_sum() { return !world_ || world_->test_sum(); }

  // These are collective and blocking.
  std::vector<double> sum(std::vector<double> values);
  bool any(bool value) { return sum({value ? 1.0 : 0.0})[0] > 0; }
  /// The values of all ranks, concatenated in the order of the ranks.
  std::vector<double> gather(std::span<const double> values);
  std::vector<std::string> gather(const std::string& bytes);

 private:
  std::unique_ptr<Communicator> world_;  ///< Null unless a launcher started this process.
};

}  // namespace graft
