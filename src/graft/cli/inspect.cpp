// The commands `embed` and `explain`.

#include "graft/base/files.hpp"
#include "graft/base/text.hpp"
#include "graft/cli/command.hpp"
#include "graft/explain/embedding.hpp"
#include "graft/explain/explanation.hpp"
#include "graft/report/grid.hpp"

namespace graft::cli {
namespace {

/// A command on one network of one policy.
class InspectCommand : public Command {
 protected:
  explicit InspectCommand(CLI::App& parser) : Command(parser) {
    parser.add_option("--policy", policies_, "A policy file, e.g. my.policy")
        ->expected(1)
        ->allow_extra_args(false);
    add_objective(
        "Which shipped policy, or which network of a policy for the whole search: quality "
        "(default) or proof");
  }

  Policy load_network() const {
    if (!has_policy()) throw InputError("{}", describe_missing_policy());
    const Objective objective = objective_.value_or(Objective::quality);
    if (policies_.empty()) return policy_for(*problem, objective, {});
    Policy policy = Policy::load(policies_[0]);
    if (policy.search) return policy_for(*problem, objective, {policy});
    if (!objective_ || objective == policy.objective) return policy;
    throw InputError("{} has a network for {} only; leave out --objective", policies_[0],
                     to_string(policy.objective));
  }

  std::string output_;
};

class EmbedCommand : public InspectCommand {
 public:
  explicit EmbedCommand(CLI::App& parser) : InspectCommand(parser) {
    add_files("The instance")->required()->expected(1);
    add_number("--after", decision_count_, 0, 1e9, "Decisions to make first, e.g. 5 (default 0)");
    parser.add_option("--similar", similar_, "List the vertices nearest to this one, e.g. 17");
    add_number("--top", row_count_, 1, 1e9, "How many to list, e.g. 3 (default 10)");
    parser.add_option("-o,--output", output_,
                      "The CSV file, e.g. vertices.csv (default: standard output)");
  }

  void run() override {
    require_outputs({{output_, FileKind::other}});
    const auto instance = read_instance(files[0]);
    const Facts& facts = instance->facts;
    warn_about_other_models(*instance);
    int centre = 0;
    while (similar_ && centre < facts.vertices && facts.name(centre) != *similar_) ++centre;
    if (similar_ && centre == facts.vertices)
      throw InputError("there is no vertex '{}'", make_excerpt(*similar_));
    const Embedding embedding = embed(*problem, *instance, load_network(), decision_count_);
    if (const int missing_count = facts.vertices - length(embedding.rows); missing_count > 0) {
      print_note("{} of {} {} have no embedding: they are decided, or the encoding omits them",
                 missing_count, facts.vertices, facts.keeps_spaces ? "variables" : "vertices");
    }
    if (!output_.empty()) write_file(output_, embedding.csv(facts));
    if (!similar_) return print_output(output_.empty() ? embedding.csv(facts) : "");
    Grid table{{"vertex", "distance"}};
    for (const auto& [distance, vertex] : embedding.similar(facts, centre)) {
      if (length(table.rows) == row_count_) break;
      table.rows.push_back({facts.name(vertex), std::format("{:.4f}", distance)});
    }
    print_output(table.to_text());
  }

 private:
  int decision_count_ = 0;
  std::optional<std::string> similar_;
  int row_count_ = 10;
};

class ExplainCommand : public InspectCommand {
 public:
  explicit ExplainCommand(CLI::App& parser) : InspectCommand(parser) {
    add_files("Instances; every second is held out, or all beside --family");
    add_family(40);
    solve_.time_limit = 0.5;
    add_limits();
    add_number("--terms", term_count_, 1, 30, "Maximum number of terms, e.g. 3 (default 5)");
    parser.add_option("-o,--output", output_, "Save the formula, e.g. as my.formula");
    add_report();
  }

  void run() override {
    if (files.empty() && family.empty())
      throw InputError("explain takes instance files, --family, or both");
    require_outputs({{output_, FileKind::other}, {report_, FileKind::other}});
    ExplainOptions options{{}, {}, term_count_, solve_, !report_.empty()};
    const bool has_both = !files.empty() && !family.empty();
    for (int i = 0; i < length(files); ++i)
      (has_both || i % 2 == 1 ? options.held_out : options.fitted)
          .push_back({files[i], read_instance(files[i])});
    for (int i = 0; i < count_ && !family.empty(); ++i) {
      (has_both || i % 2 == 0 ? options.fitted : options.held_out)
          .push_back({get_generated_name(i), generate_instance(i)});
    }
    warn_about_other_models(*options.fitted[0].instance);
    const Explanation explanation = explain(*problem, load_network(), options);
    if (!output_.empty()) {
      back_up_file(output_);
      write_file(output_, explanation.formula.to_text());
    }
    if (options.page) write_file(report_, explanation.html);
    print_output(explanation.text);
  }

 private:
  int term_count_ = 5;
};

}  // namespace

std::unique_ptr<Command> make_embed_command(CLI::App& parser) {
  return std::make_unique<EmbedCommand>(parser);
}

std::unique_ptr<Command> make_explain_command(CLI::App& parser) {
  return std::make_unique<ExplainCommand>(parser);
}

}  // namespace graft::cli
