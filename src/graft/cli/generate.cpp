#include <filesystem>
#include <set>

#include "graft/base/files.hpp"
#include "graft/base/fingerprint.hpp"
#include "graft/cli/command.hpp"

namespace graft::cli {
namespace {

class GenerateCommand : public Command {
 public:
  explicit GenerateCommand(CLI::App& parser) : Command(parser) {
    add_family(10)->required();
    add_seed();
    parser.add_option("-o,--output", directory_, "The directory to write to, e.g. graphs")
        ->required();
  }

  void run() override {
    std::set<std::string> fingerprints;
    for (int i = 0; i < count_; ++i) {
      const std::string text = generate_instance(i)->text();
      const std::string path = std::filesystem::path(directory_) /
                               std::format("{}-{}-{:04}.{}", family.substr(0, family.find(':')),
                                           solve_.seed, i + 1, problem->extension());
      std::error_code reported_below;
      std::filesystem::create_directories(directory_, reported_below);
      require_writable(path);
      if (std::filesystem::exists(path) && read_file(path) != text)
        throw InputError("{} exists with other content; choose another directory or --seed", path);
      write_file(path, text);
      fingerprints.insert(compute_fingerprint(text));
    }
    print_note("wrote {} instances to {}", count_, directory_);
    if (length(fingerprints) < count_)
      print_note("the family repeats instances: it gave {} distinct", fingerprints.size());
  }

 private:
  std::string directory_;
};

}  // namespace

std::unique_ptr<Command> make_generate_command(CLI::App& parser) {
  return std::make_unique<GenerateCommand>(parser);
}

}  // namespace graft::cli
