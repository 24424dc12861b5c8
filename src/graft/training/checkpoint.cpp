#include "graft/training/checkpoint.hpp"

#include <algorithm>
#include <filesystem>
#include <format>

#include "graft/base/files.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

/// The options that a resumed run must share with its checkpoint. The text is stored there.
std::string describe_run(const TrainOptions& options) {
  return std::format(
      "{} by {} on {}{}, seed {}, {} to validate, reductions {}", to_string(options.objective),
      std::array{"rollout", "hindsight", "dqn", "auto"}.at(static_cast<int>(options.algorithm)),
      options.family, options.folder, options.seed, options.validation,
      options.reductions ? "on" : "off");
}

/// For a checkpoint without a problem name: whether the problem is the word after "graft train", or
/// any later word if options come first. A program that calls the library may record no command.
bool command_matches_problem(const std::string& command, const std::string& problem) {
  constexpr std::string_view program = "graft train ";
  if (!command.starts_with(program)) return true;
  std::string words = std::format(" {} ", to_lower(command.substr(program.size())));
  std::erase(words, '\'');
  const std::size_t position = words.find(std::format(" {} ", to_lower(problem)));
  return position == 0 || (position != std::string::npos && words.starts_with(" -"));
}

[[noreturn]] void refuse_to_resume(const TrainOptions& options, const InputError& reason) {
  throw InputError("cannot resume from {}: {}", get_checkpoint_path(options), reason.what());
}

}  // namespace

std::string get_problem_name(const Problem& problem) {
  return std::filesystem::path(problem.name()).filename();
}

bool resumes_single_network(const TrainOptions& options) try {
  return options.resume && std::filesystem::exists(get_checkpoint_path(options)) &&
         Learner::is_saved_in(TensorFile::parse(read_file(get_checkpoint_path(options))));
} catch (const InputError& error) {
  refuse_to_resume(options, error);
}

void TrainingState::save(const TrainOptions& options) const {
  TensorFile file = policy.tensors();
  file.metadata.insert({{"run", describe_run(options)},
                        {"seconds", format_number(seconds)},
                        {"updates", std::to_string(update_count)},
                        {"episodes", std::to_string(episode_count)},
                        {"samples", std::to_string(sample_count)},
                        {"log", log},
                        {"problem", problem_name},
                        {"instances", instance_checksum}});
  if (learner) learner->save(file);
  write_file(get_checkpoint_path(options), file.bytes());
}

TrainingState TrainingState::load(const TrainOptions& options) try {
  TensorFile file = TensorFile::parse(read_file(get_checkpoint_path(options)));
  if (file.text("run") != describe_run(options))
    throw InputError("it trained {}, and this run is {}", file.text("run"), describe_run(options));
  const auto get_count = [&](const std::string& key) {
    return static_cast<std::int64_t>(std::clamp(file.number(key), 0.0, 1e15));
  };
  TrainingState state{Policy::from_tensors(file), nullptr,
                      file.number("seconds"),     get_count("updates"),
                      get_count("episodes"),      get_count("samples"),
                      file.text("log"),           file.metadata["problem"],
                      file.metadata["instances"]};
  if (options.algorithm == Algorithm::automatic) return state;
  state.learner = std::make_unique<Learner>(state.policy.weights);
  state.learner->restore(file);
  return state;
} catch (const InputError& error) {
  refuse_to_resume(options, error);
}

void TrainingState::adapt_to(const Problem& problem, const std::string& checksum,
                             const TrainOptions& options) try {
  const std::string name = get_problem_name(problem);
  const bool is_named = !problem_name.empty();
  if (is_named ? problem_name != name : !command_matches_problem(policy.command, name)) {
    throw InputError("it comes from '{}', and this run is for {}; choose another output",
                     is_named ? "train " + problem_name : policy.command, name);
  }
  const Schema schema = problem.encoding_for(policy).schema;
  const Policy original = std::exchange(policy, policy.adapt_to_schema(schema));
  // Other files would be split anew, so that validation used some that training has seen.
  if (is_named && instance_checksum != checksum) {
    throw InputError(
        "the instances in {} have changed, or the model or the options that read them; to build "
        "on the policy, start a new run with --from {}",
        options.folder, options.output);
  }
  if (!learner || schema == original.schema) return;
  TensorFile file;
  learner->save(file);
  for (auto& [tensor_name, matrix] : file.tensors) {
    Policy as_weights = original;
    as_weights.weights.values = matrix.values;
    matrix.values = as_weights.adapt_to_schema(schema).weights.values;
  }
  learner = std::make_unique<Learner>(policy.weights);
  learner->restore(file);
} catch (const InputError& error) {
  refuse_to_resume(options, error);
}

}  // namespace graft
