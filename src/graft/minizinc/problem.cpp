#include "graft/minizinc/problem.hpp"

#include <atomic>

#include "graft/base/error.hpp"
#include "graft/base/files.hpp"
#include "graft/encodings/general.hpp"
#include "graft/minizinc/driver.hpp"
#include "graft/policies/shipped.hpp"

namespace graft::flatzinc {
namespace {

class MiniZincProblem : public Problem, public ExternalSolverRunner {
 public:
  MiniZincProblem(std::string model, std::optional<NamedPolicy> named)
      : model_(std::move(model)),
        named_(named ? std::make_shared<const NamedPolicy>(*std::move(named)) : nullptr) {}

  std::string name() const override { return model_; }
  std::string extension() const override { return "fzn"; }
  bool reads(const std::string& path) const override {
    return extension_of(path) == "dzn" || extension_of(path) == "json";
  }

  std::unique_ptr<Instance> read(const std::string& path,
                                 const std::string& /*format*/) const override {
    return read_with(path, {});
  }
  std::unique_ptr<Instance> read_with(const std::string& path,
                                      const ReadOptions& options) const override {
    if (!options.columns.empty()) throw InputError("a MiniZinc model takes no --columns");
    const ModelInput input = make_model_input(path, options);
    std::optional<NamedPolicy> named;
    auto instance = make_flatzinc_instance(flatten(input), input.name(), named);
    std::shared_ptr<const NamedPolicy> unset;
    if (named) named_.compare_exchange_strong(unset, std::make_shared<const NamedPolicy>(*named));
    return instance;
  }
  std::unique_ptr<Instance> generate(const std::string& /*family*/,
                                     Random& /*random*/) const override {
    throw InputError("a MiniZinc model has no families; give it data files");
  }

  Encoding encoding(Objective objective) const override {
    const std::shared_ptr<const NamedPolicy> named = named_;
    if (!named) return general_encoding();
    const std::optional<Policy> own = find_shipped_policy(named->name, objective);
    const StockEncoding* stock = own ? find_stock_encoding(own->schema) : nullptr;
    return stock != nullptr ? on_model_graph(*stock) : resolve_encoding(named->policy.schema);
  }
  Encoding encoding_for(const Policy& policy) const override {
    return resolve_encoding(policy.schema);
  }
  Scorer rule(Objective /*objective*/) const override { return make_general_rule(); }
  std::optional<Policy> policy(Objective objective) const override {
    const std::shared_ptr<const NamedPolicy> named = named_;
    return named && named->policy.objective == objective ? std::optional(named->policy)
                                                         : std::nullopt;
  }
  bool has_own_search() const override { return true; }
  bool uses_general_search() const override { return true; }
  bool takes_general_policy() const override { return !named_.load(); }
  Result run_solver(const std::string& solver, const std::string& path, const ReadOptions& input,
                    const SolveOptions& options) const override {
    return run_other_solver(solver, make_model_input(path, input), options);
  }

 private:
  /// The model's own path stands for no data file.
  ModelInput make_model_input(const std::string& path, const ReadOptions& options) const {
    if (path != model_ && !reads(path))
      throw InputError("{} is not a MiniZinc data file (.dzn or .json)", path);
    return {model_, path == model_ ? "" : path, options.definitions};
  }

  std::string model_;
  /// Only flattening reveals the annotation, so the first instance that has one sets it, once.
  mutable std::atomic<std::shared_ptr<const NamedPolicy>> named_;
};

}  // namespace

std::shared_ptr<const Problem> make_minizinc_problem(const std::string& model,
                                                     std::optional<NamedPolicy> named) {
  return std::make_shared<MiniZincProblem>(model, std::move(named));
}

Problems add_minizinc_models(Problems problems, int argc, char** argv) {
  for (const char* word : std::span(argv, argc)) {
    if (extension_of(word) == "mzn") problems.push_back(make_minizinc_problem(word));
  }
  return problems;
}

}  // namespace graft::flatzinc
