#pragma once

#include "graft/base/error.hpp"
#include "graft/encodings/stock.hpp"
#include "graft/search/instance.hpp"
#include "graft/search/options.hpp"

namespace graft {

/// Reads and generates the instances of a problem.
class InstanceReader {
 public:
  virtual ~InstanceReader() = default;

  virtual std::string name() const = 0;
  /// An empty `format` is detected from the file.
  virtual std::unique_ptr<Instance> read(const std::string& path,
                                         const std::string& format) const = 0;
  /// The commands call this. Override it for files with columns or vertex weights.
  virtual std::unique_ptr<Instance> read_with(const std::string& path,
                                              const ReadOptions& options) const {
    if (!options.columns.empty()) throw InputError("{} takes no --columns", name());
    return read(path, options.format);
  }
  virtual std::unique_ptr<Instance> generate(const std::string& family, Random& random) const = 0;
  /// The extension of files with Instance::text().
  virtual std::string extension() const = 0;
  /// Whether a file in a directory of instances is an instance.
  virtual bool reads(const std::string& /*path*/) const { return true; }
};

/// The encodings, rules and policies that branch on a problem's models.
class BranchingProvider {
 public:
  virtual ~BranchingProvider() = default;

  /// The encoding of new policies.
  virtual Encoding encoding(Objective objective) const = 0;
  /// The encoding of `policy`, for a problem that supports several.
  virtual Encoding encoding_for(const Policy& policy) const { return encoding(policy.objective); }
  /// The best hand-written rule.
  virtual Scorer rule(Objective objective) const = 0;
  /// The problem's default policy, if any.
  virtual std::optional<Policy> policy(Objective /*objective*/) const { return std::nullopt; }

  /// Whether its models post branchers of their own.
  virtual bool has_own_search() const { return false; }
  /// Facts::uses_general_search of all its instances.
  virtual bool uses_general_search() const { return false; }
  /// Whether the general policy is the default where policy() has none.
  virtual bool takes_general_policy() const { return false; }
};

/// A kind of problem, as the commands, training and comparison see it.
class Problem : public InstanceReader, public BranchingProvider {};

using Problems = std::vector<std::shared_ptr<const Problem>>;

/// A second base class of a Problem whose instance files other solvers can read.
class ExternalSolverRunner {
 public:
  virtual ~ExternalSolverRunner() = default;
  virtual Result run_solver(const std::string& solver, const std::string& path,
                            const ReadOptions& input, const SolveOptions& options) const = 0;
};

/// Runs the installed `solver` on an instance file. Throws InputError if `problem` cannot.
inline Result run_external_solver(const Problem& problem, const std::string& solver,
                                  const std::string& path, const ReadOptions& input,
                                  const SolveOptions& options) {
  const auto* runner = dynamic_cast<const ExternalSolverRunner*>(&problem);
  if (runner == nullptr)
    throw InputError("the solver '{}' can only be run on a MiniZinc model", solver);
  return runner->run_solver(solver, path, input, options);
}

}  // namespace graft
