// The commands `train` and `curves`.

#include "graft/training/train.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <thread>

#include "graft/base/files.hpp"
#include "graft/cli/command.hpp"
#include "graft/report/curves.hpp"
#include "graft/training/cluster.hpp"

namespace graft::cli {
namespace {

class TrainCommand : public Command {
 public:
  explicit TrainCommand(CLI::App& parser) : Command(parser) {
    if (!LauncherEnvironment::detect())
      options_.threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
    CLI::App& source = *parser.add_option_group("Instances")->require_option(1);
    source.add_option("--family", options_.family,
                      "Generate them, e.g. ba:n=50-100,m=4+er:n=80,p=0.1");
    source.add_option("--instances", options_.folder, "Read them from this directory, e.g. graphs");
    add_read_options();
    parser.add_option("-o,--output", options_.output, "The policy file to write, e.g. my.policy")
        ->required();
    parser.add_option("--report", report_, "Write the training curve as a page, e.g. curve.html");
    add_objective(
        "Train one network, for quality (default): good solutions, or for proof: small search "
        "trees");
    const std::map<std::string, Algorithm> algorithms{{"auto", Algorithm::automatic},
                                                      {"rollout", Algorithm::rollout},
                                                      {"hindsight", Algorithm::hindsight},
                                                      {"dqn", Algorithm::dqn}};
    add_choice("--algorithm", options_.algorithm, algorithms,
               "auto (default): for a model of your own, the whole search, and otherwise rollout. "
               "The others train one network; rollout: compare sibling moves; hindsight: learn "
               "from the best solution of a short search; dqn: n-step Q-learning");
    add_number("--minutes", options_.minutes, 1e-4, 1e6,
               "Training time in all, e.g. 0.5 (default 5)");
    add_number("--time-limit", options_.time_limit, 1e-3, 1e6,
               "For a model of your own: the seconds that your searches will have, e.g. 2 "
               "(default 10, or a thirtieth of the training time if that is less)");
    CLI::Option* from = parser.add_option(
        "--from", from_, "Start from a policy file, e.g. old.policy, or from 'shipped'");
    parser.add_flag("--resume", options_.resume, "Continue from the output's checkpoint");
    add_seed(1e18);
    add_number("--threads", options_.threads, 1, 256,
               "Threads, e.g. 4 (default: one for each core, or one under mpirun)");
    add_reductions();

    parser.option_defaults()->group("Tuning")->always_capture_default();
    parser.add_option("--width", options_.width, "Floats in an embedding: 8, 16, 32 or 64")
        ->excludes(from);
    parser.add_option("--rounds", options_.rounds, "Rounds of message passing")->excludes(from);
    add_number("--learning-rate", options_.learning_rate, 1e-9, 10, "Adam's rate at the start");
    add_number("--batch", options_.batch, 1, 4096, "Samples in an update");
    add_number("--reuse", options_.reuse, 0.01, 1000, "Times that a sample is learned from");
    add_number("--repairs", options_.repairs, 0, 1,
               "Share of dives that repair an LNS neighbourhood");
    add_number("--subtree", options_.subtree, 4, 1e6,
               "For proofs: the largest subtrees to learn from, in nodes");
    parser.add_flag("--estimate", options_.estimate,
                    "For proofs: estimate subtree sizes from the branches' bounds; faster where "
                    "those are fine-grained");
    add_number("--validation", options_.validation, 1, 1e5,
               "Maximum number of validation instances");
    add_number("--updates", options_.updates, 0, 1e15,
               "Stop after so many updates, e.g. 1000, not minutes; with one thread the run "
               "repeats exactly");
  }

  void run() override {
    options_.input = input;
    options_.seed = solve_.seed;
    options_.reductions = solve_.reductions;
    options_.from_shipped = from_ == "shipped";
    if (!from_.empty() && !options_.from_shipped) options_.from = Policy::load(from_);
    options_.objective =
        objective_.value_or(options_.from ? options_.from->objective : Objective::quality);
    if (objective_ && options_.algorithm == Algorithm::automatic)
      options_.algorithm = Algorithm::rollout;
    options_.command = format_command();
    options_.interrupt = catch_interrupts();
    options_.report = [](const std::string& line) { print_note("{}", line); };
    if (!report_.empty()) {
      std::vector<std::string> reserved = list_training_inputs(*problem, options_);
      reserved.append_range(list_training_outputs(options_));
      reserved.push_back(from_);
      require_output_path(report_, FileKind::other, reserved);
    }
    const TrainingResult trained = train(*problem, options_);
    if (!trained.is_saved) return;
    if (!report_.empty())
      write_file(report_, render_training_report({options_.output + ".log.csv"}));
    if (!options_.interrupt.stop_requested())
      print_note("{}", summarise_training(*problem, trained, options_));
  }

 private:
  /// The command, quoted for a shell. Policies are shared, so it omits directories.
  std::string format_command() const {
    std::string text = program;
    for (std::string word : arguments) {
      while (word.ends_with('/')) word.pop_back();
      const std::size_t start = word.starts_with("--") ? word.find('=') + 1 : 0;
      word = word.substr(0, start) + std::filesystem::path(word.substr(start)).filename().string();
      const bool is_plain = std::ranges::all_of(word, [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("-_.,:=+").contains(c);
      });
      text += is_plain ? " " + word : " '" + boost::replace_all_copy(word, "'", "'\\''") + "'";
    }
    return text;
  }

  TrainOptions options_;
  std::string from_;
};

struct CurvesCommand : Command {
  explicit CurvesCommand(CLI::App& parser) : Command(parser) {
    parser.add_option("POLICY", files, "Trained policies, or their .log.csv files")->required();
    add_report()->required();
  }

  void run() override {
    require_outputs({{report_, FileKind::other}});
    write_file(report_, render_training_report(files));
  }
};

}  // namespace

std::unique_ptr<Command> make_train_command(CLI::App& parser) {
  return std::make_unique<TrainCommand>(parser);
}

std::unique_ptr<Command> make_curves_command(CLI::App& parser) {
  return std::make_unique<CurvesCommand>(parser);
}

}  // namespace graft::cli
