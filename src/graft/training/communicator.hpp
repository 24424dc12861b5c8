#pragma once

#include <span>
#include <string>

namespace graft {

/// The interface of the MPI module: MPI_COMM_WORLD.
class Communicator {
 public:
  virtual ~Communicator() = default;

  virtual int get_rank() const = 0;
  virtual int get_size() const = 0;
  virtual std::string get_library_version() const = 0;
  /// Starts to replace the values by their sums over all ranks.
  virtual void start_sum(std::span<double> values) = 0;
  /// Advances that operation by a step, and returns whether it is complete.
  virtual bool test_sum() = 0;
  virtual void finalize() = 0;
};

/// The module's entry point, which a process may call once. The caller owns the result.
extern "C" [[gnu::visibility("default")]] Communicator* graft_new_communicator();

}  // namespace graft
