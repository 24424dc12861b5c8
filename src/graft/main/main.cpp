// The calls of graft.hpp, each a few lines over the parts that do the work.

#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "graft/cli/main.hpp"
#include "graft/graft.hpp"
#include "graft/search/solve.hpp"
#include "graft/spaces/refinements.hpp"
#include "graft/training/train.hpp"

namespace graft {
namespace {

class TemporaryDirectory {
 public:
  TemporaryDirectory() : path_(std::filesystem::temp_directory_path() / "graft-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make " + path_);
  }
  ~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

Result solve_one(std::unique_ptr<Gecode::Space> space, const SolveOptions& options,
                 const std::string& brancher, const std::vector<Policy>& policies) {
  // One run builds its space once.
  const auto problem = problem_of([&](std::uint64_t /*seed*/) { return std::move(space); });
  Random unused(0, Stream::test);
  const std::unique_ptr<Instance> instance = problem->generate("", unused);
  return solve(
      *instance,
      Branchers::named(*problem, brancher.empty() ? "learned" : brancher, policies, options.seed),
      options);
}

}  // namespace

int main(int argc, char** argv, Factory factory) {
  return graft::main(argc, argv, std::move(factory), {});
}

int main(int argc, char** argv, Factory factory, const Refinements& refinements) {
  const std::string name = std::filesystem::path(argv[0]).filename();
  return cli::main_for(problem_of(std::move(factory), refinements, name), argc, argv);
}

Result solve(std::unique_ptr<Gecode::Space> space, const SolveOptions& options,
             const std::string& brancher) {
  return solve_one(std::move(space), options, brancher, {});
}

Result solve(std::unique_ptr<Gecode::Space> space, const Policy& policy,
             const SolveOptions& options) {
  return solve_one(std::move(space), options, "learned", {policy});
}

Policy train(Factory factory, TrainOptions options) {
  if (factory.from_seed && options.family.empty()) options.family = "random";
  if (options.family.empty() && options.folder.empty()) {
    throw InputError("a factory that reads files needs TrainOptions::folder");
  }
  std::optional<TemporaryDirectory> scratch;
  if (options.output.empty()) options.output = scratch.emplace().path() + "/policy";
  return train(*problem_of(std::move(factory)), options).policy;
}

}  // namespace graft
