// The commands of graft for a mixture of MiniZinc models, which is how the general policy is
// trained. A data file called NAME-ANYTHING.dzn belongs to the model NAME.mzn in the same folder.

#include <filesystem>

#include "graft/cli/main.hpp"
#include "graft/encodings/general.hpp"
#include "graft/minizinc/problem.hpp"

namespace {

using namespace graft;

class Mixture : public Problem {
 public:
  std::string name() const override { return "mixture"; }
  std::string extension() const override { return "fzn"; }
  bool reads(const std::string& path) const override { return path.ends_with(".dzn"); }
  bool has_own_search() const override { return true; }
  bool uses_general_search() const override { return true; }

  std::unique_ptr<Instance> read(const std::string& path,
                                 const std::string& format) const override {
    std::filesystem::path model = path;
    const std::string data = model.filename();
    model.replace_filename(data.substr(0, data.find('-')) + ".mzn");
    std::unique_ptr<Instance> instance = flatzinc::make_minizinc_problem(model)->read(path, format);
    instance->facts.traits.clear();  // The policy is for any model.
    return instance;
  }
  std::unique_ptr<Instance> generate(const std::string& /*family*/,
                                     Random& /*random*/) const override {
    throw InputError("the mixture has no families; give it data files");
  }

  Encoding encoding(Objective /*objective*/) const override { return general_encoding(); }
  Scorer rule(Objective /*objective*/) const override { return make_general_rule(); }
};

}  // namespace

int main(int argc, char** argv) { return cli::main_for(std::make_shared<Mixture>(), argc, argv); }
