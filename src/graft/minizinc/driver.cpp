#include "graft/minizinc/driver.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <format>
#include <future>
#include <nlohmann/json.hpp>
#include <sstream>
#include <vector>

#include "graft/base/text.hpp"

namespace graft::flatzinc {
namespace {

/// Carries a child's output. Unlike a temporary file, a full disk cannot truncate it.
class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot create a pipe");
  }
  ~Pipe() {
    for (const int end : ends_) close(end);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  int get_write_end() const { return ends_[1]; }
  /// Closes this process's write end, and reads until the child has closed its own.
  std::string read_to_end() {
    close(std::exchange(ends_[1], -1));
    std::string text;
    std::array<char, 1 << 16> chunk{};
    while (const ssize_t count = TEMP_FAILURE_RETRY(read(ends_[0], chunk.data(), chunk.size()))) {
      if (count < 0) throw std::system_error(errno, std::generic_category(), "cannot read a pipe");
      text.append(chunk.data(), count);
    }
    return text;
  }

 private:
  std::array<int, 2> ends_{};
};

/// What `minizinc` prints when it is given those options and the input. `action` is for errors.
std::string call_minizinc(std::vector<std::string> words, const ModelInput& input,
                          const std::string& action) {
  words.insert(words.begin(), "minizinc");
  words.push_back(std::filesystem::absolute(input.model));
  if (!input.data.empty()) words.push_back(std::filesystem::absolute(input.data));
  for (const std::string& definition : input.definitions)
    words.insert(words.end(), {"-D", definition});
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  Pipe output_pipe;
  Pipe error_pipe;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output_pipe.get_write_end(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, error_pipe.get_write_end(), STDERR_FILENO);
  // MiniZinc does not check the write of its own temporary FlatZinc. With SIGXFSZ ignored, as it is
  // in this process, it would pass a truncated file to the solver.
  sigset_t default_signals;
  sigemptyset(&default_signals);
  sigaddset(&default_signals, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &default_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw std::system_error(failure, std::generic_category(), "cannot start minizinc");
  }
  auto errors = std::async(std::launch::async, &Pipe::read_to_end, &error_pipe);
  std::string output = output_pipe.read_to_end();
  const std::string message = errors.get();
  int status = 1;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ) {
    throw std::system_error(EFBIG, std::generic_category(),
                            "cannot write the temporary FlatZinc of " + input.name());
  }
  if (status != 0) {
    throw InputError("MiniZinc cannot {} {}:\n{}", action, input.name(),
                     trim(message.empty() ? output : message));
  }
  return output;
}

/// Takes in one message of MiniZinc's option --json-stream.
void take_message(const nlohmann::json& message, double& flattening, Result& result) {
  const std::string type = message.value("type", "");
  if (message.contains("time"))
    result.seconds = std::max(1e-3, (message["time"].get<double>() / 1000) - flattening);
  if (type == "statistics") {
    const nlohmann::json& statistics = message["statistics"];
    flattening = statistics.value("flatTime", flattening);
    result.nodes = statistics.value("nodes", result.nodes);
    result.failures = statistics.value("failures", result.failures);
  } else if (type == "solution") {
    const nlohmann::json& values = message["output"]["json"];
    result.objective = values.value("_objective", 0.0);
    result.improvements.push_back({result.seconds, *result.objective});
    result.status = values.contains("_objective") ? Status::feasible : Status::optimal;
  } else if (type == "status" && message["status"] == "OPTIMAL_SOLUTION") {
    result.status = Status::optimal;
  } else if (type == "status" && message["status"] == "UNSATISFIABLE") {
    result.status = Status::infeasible;
  }
}

}  // namespace

std::string flatten(const ModelInput& input) {
  const std::filesystem::path solver =
      std::filesystem::read_symlink("/proc/self/exe").parent_path() /
      "../share/minizinc/solvers/graft.msc";
  return call_minizinc(
      {"--solver", solver, "--compile", "--no-output-ozn", "--output-fzn-to-stdout"}, input,
      "flatten");
}

Result run_other_solver(const std::string& solver, const ModelInput& input,
                        const SolveOptions& options) try {
  if (options.node_limit > 0 || options.target)
    throw InputError("the solver '{}' takes no --node-limit or --target", solver);
  std::vector<std::string> words{"--solver",
                                 solver,
                                 "-f",
                                 "-i",
                                 "-s",
                                 "-r",
                                 std::to_string(options.seed),
                                 "--json-stream",
                                 "--output-mode",
                                 "json",
                                 "--output-objective",
                                 "--output-time"};
  if (options.threads > 1) words.insert(words.end(), {"-p", std::to_string(options.threads)});
  if (options.time_limit > 0)
    words.insert(words.end(), {"--solver-time-limit",
                               std::format("{:.0f}", std::ceil(1000 * options.time_limit))});
  std::istringstream stream(call_minizinc(std::move(words), input, "run " + solver + " on"));
  Result result;
  double flattening = 0;
  while (stream >> std::ws && !stream.eof()) {
    nlohmann::json message;
    stream >> message;
    take_message(message, flattening, result);
  }
  result.limited = result.status == Status::feasible || result.status == Status::unknown;
  if (result.limited) result.seconds = std::max({1e-3, result.seconds, options.time_limit});
  if (result.status == Status::optimal) result.bound = result.objective;
  return result;
} catch (const InputError&) {
  // Ctrl-C also reaches MiniZinc, and the caller still has its earlier results to show.
  if (!options.interrupt.stop_requested()) throw;
  return {};
}

}  // namespace graft::flatzinc
