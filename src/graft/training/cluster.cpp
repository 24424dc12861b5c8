#include "graft/training/cluster.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "graft/base/text.hpp"
#include "graft/training/load_module.hpp"

namespace graft {
namespace {

struct LauncherVariables {
  const char* rank;
  const char* size;  ///< Null if there is no such variable.
  /// Whether a single process counts as launched. srun also starts ordinary programs, which should
  /// keep all their threads.
  bool implies_mpi;
};

/// mpirun inside a Slurm job passes on Slurm's variables for its own daemons, so those come last.
constexpr auto launchers = std::to_array<LauncherVariables>({
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", true},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", true},
    {"PMI_RANK", "PMI_SIZE", false},  // Hydra, as in MPICH, and srun --mpi=pmi2.
    {"PMI_ID", nullptr, true},        // Hydra with -pmi-port.
    {"PMIX_RANK", nullptr, true},     // srun --mpi=pmix.
    // Any srun. A batch script has the rank as well, but it is no step and has no size.
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", false},
});

std::optional<int> read_variable(const char* name) {
  const char* text = name != nullptr ? std::getenv(name) : nullptr;
  return parse_number(text != nullptr ? text : "").transform([](double number) {
    return static_cast<int>(std::clamp(number, 0.0, 1e9));
  });
}

/// Each process would act as rank 0, and write the same files.
[[noreturn]] void refuse_unconnected(const LauncherEnvironment& launcher, std::string_view reason) {
  throw InputError(
      "a launcher started several processes ({}={}), but they cannot train together: {}. For runs "
      "that are meant to be separate, unset the launcher's variables",
      launcher.rank_variable, launcher.rank, reason);
}

}  // namespace

std::optional<LauncherEnvironment> LauncherEnvironment::detect() {
  for (const LauncherVariables& variables : launchers) {
    const std::optional<int> rank = read_variable(variables.rank);
    if (!rank) continue;
    // A shell from `srun --pty` counts as the first of its job's tasks, but runs programs alone.
    if (&variables == &launchers.back() && std::getenv("SLURM_PTY_PORT") != nullptr) break;
    LauncherEnvironment launcher{variables.rank, *rank, read_variable(variables.size).value_or(0)};
    if (launcher.has_other_ranks() || variables.implies_mpi) return launcher;
    if (launcher.size == 1) break;
  }
  return std::nullopt;
}

Cluster::Cluster() {
  const std::optional<LauncherEnvironment> launcher = LauncherEnvironment::detect();
  if (!launcher) return;
  try {
    world_.reset(reinterpret_cast<decltype(&graft_new_communicator)>(
        load_module("mpi", "graft_new_communicator", "MPI (on Debian, libopenmpi-dev)"))());
  } catch (const MissingModule& error) {
    if (launcher->has_other_ranks()) refuse_unconnected(*launcher, error.what());
  }
  if (get_size() > 1 || !launcher->has_other_ranks()) return;
  const std::string reason = std::format(
      "graft was built with {}, which does not know this launcher; use that MPI's own mpirun, or "
      "srun with an --mpi that it supports",
      world_->get_library_version());
  world_->finalize();
  refuse_unconnected(*launcher, reason);
}

// Skip MPI_Finalize during unwinding, so that mpirun aborts the other ranks.
Cluster::~Cluster() {
  if (world_ && std::uncaught_exceptions() == 0) world_->finalize();
}

void Cluster::start_sum(std::span<double> values) {
  if (world_) world_->start_sum(values);
}

std::vector<double> Cluster::sum(std::vector<double> values) {
  start_sum(values);
  while (!test_sum()) {
  }
  return values;
}

// Each rank writes its own range of a zero vector, so the sum is the concatenation.
std::vector<double> Cluster::gather(std::span<const double> values) {
  std::vector<double> ends(get_size());
  std::fill(ends.begin() + get_rank(), ends.end(), values.size());
  ends = sum(ends);
  std::vector<double> all(static_cast<std::size_t>(ends.back()));
  std::ranges::copy_backward(values, all.begin() + static_cast<int>(ends[get_rank()]));
  return sum(all);
}

std::vector<std::string> Cluster::gather(const std::string& bytes) {
  constexpr double terminator = 256;
  std::vector<double> values(bytes.begin(), bytes.end());
  values.push_back(terminator);
  std::vector<std::string> all(get_size());
  int rank = 0;
  for (const double value : gather(values)) {
    if (value != terminator) all[rank] += static_cast<char>(value);
    rank += value == terminator;
  }
  return all;
}

}  // namespace graft
