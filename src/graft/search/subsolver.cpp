#include "graft/search/subsolver.hpp"

#include "graft/base/parallel.hpp"

namespace graft {
namespace {

struct FunctionSubsolver : Subsolver {
  explicit FunctionSubsolver(std::function<void()> function) : function(std::move(function)) {}
  void run(double /*deadline*/) override { function(); }

  std::function<void()> function;
};

struct ParallelSubsolver : Subsolver {
  void run(double deadline) override {
    std::atomic<bool> failed = false;
    run_in_parallel(length(replicas), [&](int thread) { replicas[thread]->run(deadline); }, failed);
  }
  double get_weight() const override { return replicas[0]->get_weight(); }
  bool covers_instance() const override { return replicas[0]->covers_instance(); }

  std::vector<std::unique_ptr<Subsolver>> replicas;
};

}  // namespace

void SearchWorker::add_exclusive(std::string name, std::function<void()> function) {
  subsolvers.push_back({.name = std::move(name),
                        .role = SubsolverConfig::Role::exclusive,
                        .create = [function = std::move(function)] {
                          return std::make_unique<FunctionSubsolver>(function);
                        }});
}

void SearchWorker::add_parallel(std::string name,
                                std::function<std::unique_ptr<Subsolver>(int)> create) {
  const auto create_all = [create = std::move(create), threads = context.get_options().threads] {
    auto group = std::make_unique<ParallelSubsolver>();
    group->replicas.resize(threads);
    std::atomic<bool> failed = false;
    run_in_parallel(threads, [&](int thread) { group->replicas[thread] = create(thread); }, failed);
    std::erase(group->replicas, nullptr);
    return group->replicas.empty() ? nullptr : std::move(group);
  };
  subsolvers.push_back({.name = std::move(name),
                        .stage = SubsolverConfig::Stage::after_solution,
                        .create = create_all});
}

}  // namespace graft
