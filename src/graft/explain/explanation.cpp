#include "graft/explain/explanation.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "graft/base/error.hpp"
#include "graft/base/fingerprint.hpp"
#include "graft/brancher/checks.hpp"
#include "graft/evaluation/summary.hpp"
#include "graft/explain/feature_descriptions.hpp"
#include "graft/explain/imitation.hpp"
#include "graft/explain/policy_figures.hpp"
#include "graft/explain/probes.hpp"
#include "graft/explain/search_description.hpp"
#include "graft/report/page.hpp"
#include "graft/search/search_log.hpp"

namespace graft {
namespace {

/// Keeps each distinct instance once. One that is in both lists goes to the shorter.
ExplainOptions remove_duplicates(ExplainOptions options) {
  std::map<std::string, NamedInstances*> lists;  // By fingerprint; null if it is in both.
  std::vector<std::pair<NamedInstance, std::string>> distinct;
  for (NamedInstances* list : {&options.fitted, &options.held_out}) {
    for (const NamedInstance& each : std::exchange(*list, {})) {
      std::string fingerprint = compute_fingerprint(each.instance->text());
      if (fingerprint.empty()) fingerprint = std::to_string(distinct.size());
      const auto [entry, is_new] = lists.emplace(fingerprint, list);
      if (is_new) distinct.emplace_back(each, fingerprint);
      if (entry->second != list) entry->second = nullptr;
    }
  }
  std::ranges::stable_partition(distinct,
                                [&](const auto& each) { return lists[each.second] != nullptr; });
  for (const auto& [instance, fingerprint] : distinct) {
    NamedInstances& shorter =
        options.held_out.size() < options.fitted.size() ? options.held_out : options.fitted;
    (lists[fingerprint] != nullptr ? *lists[fingerprint] : shorter).push_back(instance);
  }
  return options;
}

class Explainer {
 public:
  Explainer(const Problem& problem, const Policy& policy, const ExplainOptions& options)
      : problem_(problem),
        policy_(policy.adapt_to_schema(problem.encoding_for(policy).schema)),
        options_(options),
        tested_(options.held_out.empty() ? options.fitted : options.held_out),
        encoding_(problem.encoding_for(policy).exact()),
        network_(network_scorer(encoding_, policy)),
        page_("What the policy learned: " + problem.name()) {}

  Explanation run() {
    const Formula formula = fit_formula();
    describe_formula(formula);
    if (problem_.uses_general_search()) describe_arrays();
    if (policy_.search) describe_search();
    describe_embeddings();
    return {text_, options_.page ? page_.to_html() : "", formula};
  }

 private:
  bool is_proof_policy() const { return policy_.objective == Objective::proof; }

  /// The search that the policy is for.
  SolveOptions get_solve_options() const {
    SolveOptions options = options_.solve;
    options.search = is_proof_policy() ? Search::bab : Search::dive;
    options.brancher_only = true;
    return options;
  }

  Branchers make_branchers(const Branching& branching) const {
    return {branching, branching, rule_.start};
  }

  /// Records the nodes of a search with `scorer` in `imitation`.
  void record_nodes(const Scorer& scorer, const NamedInstances& instances,
                    Imitation& imitation) const {
    const Branching recording([&](const Node& node, Ranking& ranking) {
      scorer(node, ranking);
      check_finite(ranking.residual, encoding_.schema);
      if (ranking.residual.rounds == policy_.weights.shape.rounds) {
        imitation.observe(ranking.residual);
        return;
      }
      Ranking reencoded;
      reencoded.residual.rounds = policy_.weights.shape.rounds;
      encoding_.encode(node, reencoded.residual);
      check_residual(reencoded.residual, encoding_.schema, node.x);
      imitation.observe(reencoded.residual);
    });
    for (const NamedInstance& each : instances)
      solve(*each.instance, make_branchers(recording), get_solve_options());
  }

  Formula fit_formula() const {
    Imitation imitation(policy_);
    record_nodes(network_, options_.fitted, imitation);
    const Formula first = imitation.fit(options_.terms);
    if (first.terms.empty()) {
      throw InputError(
          "the policy has no choice to make on these instances: propagation solves them; explain "
          "it on larger ones");
    }
    // A formula reaches nodes that the policy avoids, and must know what to do there as well.
    record_nodes(first.make_scorer(encoding_), options_.fitted, imitation);
    return imitation.fit(options_.terms);
  }

  std::string describe_retained_gain(const Evaluator& evaluator) const {
    const auto get_lead = [&](const char* brancher) {
      return evaluator
          .compare("rule", brancher, is_proof_policy() ? Measure::log_nodes : Measure::gap)
          .mean;
    };
    const double gain = get_lead("learned");
    const char* measure = is_proof_policy() ? "nodes to prove" : "the first solution";
    if (gain <= 0)
      return std::format("By {}, the policy has no gain over the rule to keep.", measure);
    return std::format("By {}, it keeps {:.0f}% of the policy's gain over the rule.", measure,
                       100 * get_lead("formula") / gain);
  }

  void describe_formula(const Formula& formula) {
    Imitation held_out_nodes(policy_);
    record_nodes(network_, tested_, held_out_nodes);
    const auto [agreed, chance] = held_out_nodes.measure_agreement(formula);
    NamedInstances instances = tested_;
    for (int i = 0; i < length(instances); ++i) instances[i].name = std::to_string(i);  // Unique.
    const NamedBranchers branchers{
        {"learned", make_branchers(Branching(network_))},
        {"formula", make_branchers(Branching(formula.make_scorer(encoding_)))},
        {"rule", make_branchers(is_proof_policy() ? rule_.proof : rule_.quality)},
        {"untrained", make_branchers(Branching(network_scorer(encoding_, untrained_)))}};
    const Evaluator evaluator(compare(instances, branchers, get_solve_options()));
    const std::string conclusion = std::format(
        "On {} {}, a formula of {} terms agrees with the policy at {:.0f}% of {} nodes (a random "
        "move: {:.0f}%). {}",
        tested_.size(),
        options_.held_out.empty() ? "instance that it was fitted on" : "held-out instances",
        formula.terms.size(), 100 * agreed, held_out_nodes.nodes(), 100 * chance,
        describe_retained_gain(evaluator));
    Grid grid = make_summary_table(evaluator);
    // These branchers do not count the network's time.
    const auto column = std::ranges::find(grid.headers, "network") - grid.headers.begin();
    grid.headers.erase(grid.headers.begin() + column);
    for (auto& row : grid.rows) row.erase(row.begin() + column);
    page_.add_conclusion(conclusion);
    page_.add_heading("The formula");
    page_.add_paragraph(
        "The move with the lowest sum is taken. 'move' and 'node' are the encoding's features, and "
        "'around' is their weighted sum over a node's neighbours.");
    page_.add_code(formula.format_terms());
    page_.add_table(grid);
    text_ += std::format("{}\n\n{}\n{}", conclusion, formula.format_terms(), grid.to_text());
    add_table("The formula's features", describe_factors(formula));
  }

  void add_table(const std::string& title, const Grid& grid) {
    if (grid.rows.empty()) return;
    page_.add_heading(title);
    page_.add_table(grid);
    text_ += std::format("\n{}:\n\n{}", title, grid.to_text());
  }

  void describe_arrays() {
    ArrayMoveStatistics statistics;
    const Branching recording([&](const Node& node, Ranking& ranking) {
      network_(node, ranking);
      statistics.observe(node, ranking);
    });
    for (const NamedInstance& each : tested_)
      solve(*each.instance, make_branchers(recording), get_solve_options());
    add_table("The network's moves on each array", statistics.to_grid());
  }

  void describe_search() {
    const Priors& priors = policy_.search->priors;
    add_table("How the policy steers the search", describe_priors(priors));
    if (!priors.contains(Priors::shape, option::region_network)) return;
    const Formula formula =
        fit_region_formula(problem_, policy_, options_.fitted, options_.solve, options_.terms);
    if (formula.terms.empty()) return;
    const std::string title = "A neighbourhood frees the variables with the lowest sum";
    page_.add_heading(title);
    page_.add_code(formula.format_terms());
    text_ += std::format("\n{}:\n\n{}", title, formula.format_terms());
    add_table("Its features", describe_factors(formula));
  }

  Solution find_best_solution(const Instance& instance) const {
    SolveOptions options = options_.solve;
    options.search = Search::automatic;
    return solve(instance, rule_, options).solution;
  }

  std::vector<ProbeSample> collect_probe_samples(const NamedInstances& instances,
                                                 bool adds_figures) {
    std::vector<ProbeSample> all;
    for (const auto& [name, instance] : instances) {
      const std::shared_ptr<const Graph> graph = instance->sketch().graph;
      if (!graph) continue;
      ProbeSample sample{
          embed(problem_, *instance, policy_), embed(problem_, *instance, untrained_), {}};
      if (sample.trained.rows.size() < 2) continue;
      const Solution best = find_best_solution(*instance);
      sample.properties = compute_vertex_properties(*graph, instance->facts.form, best);
      if (std::exchange(adds_figures, false) && options_.page) {
        page_.add_heading("One instance: " + name);
        add_policy_figures(page_, *instance, best, sample.trained, network_);
      }
      all.push_back(std::move(sample));
    }
    return all;
  }

  /// Moves every second vertex to a sample of its own.
  static ProbeSample split_vertices(ProbeSample& sample) {
    ProbeSample other = sample;
    for (Embedding ProbeSample::* embedding : {&ProbeSample::trained, &ProbeSample::untrained}) {
      const std::vector<Embedding::Row> rows = std::exchange((sample.*embedding).rows, {});
      (other.*embedding).rows.clear();
      for (int r = 0; r < length(rows); ++r) {
        ((r % 2 == 0 ? sample : other).*embedding).rows.push_back(rows[r]);
      }
    }
    return other;
  }

  void describe_embeddings() {
    const bool has_no_held_out = options_.held_out.empty();
    std::vector<ProbeSample> fitted = collect_probe_samples(options_.fitted, has_no_held_out);
    std::vector<ProbeSample> held_out = collect_probe_samples(options_.held_out, true);
    for (int i = 0; has_no_held_out && i < length(fitted); ++i)
      held_out.push_back(split_vertices(fitted[i]));
    page_.add_heading("What the embeddings know");
    if (held_out.empty()) {
      const std::string none = "No held-out instance has a graph with open vertices to probe.";
      page_.add_paragraph(none);
      text_ += '\n' + none + '\n';
      return;
    }
    const std::string legend = std::format(
        "At the root, on {}. R2: how well a linear fit predicts a vertex's rank in the property. "
        "Distance: the rank correlation of two vertices' distance with their difference in it.",
        has_no_held_out ? "half the vertices, with fits on the others"
                        : std::format("{} held-out graphs, with fits on {} others", held_out.size(),
                                      fitted.size()));
    const Grid grid = probe(fitted, held_out);
    page_.add_paragraph(legend);
    page_.add_table(grid);
    text_ += std::format("\n{}\n\n{}", legend, grid.to_text());
  }

  const Problem& problem_;
  const Policy policy_;
  const ExplainOptions& options_;
  const NamedInstances& tested_;
  const Encoding encoding_;
  const Scorer network_;
  const Branchers rule_ = Branchers::named(problem_, "rule");
  const Policy untrained_ =
      untrained_policy(policy_.schema, policy_.objective, policy_.weights.shape.width,
                       policy_.weights.shape.rounds, options_.solve.seed);
  Page page_;
  std::string text_;
};

}  // namespace

Explanation explain(const Problem& problem, const Policy& policy, const ExplainOptions& options) {
  for (const auto* list : {&options.fitted, &options.held_out}) {
    for (const NamedInstance& each : *list) {
      if (const auto graph = each.instance->sketch().graph) require_analysable(*graph);
    }
  }
  if (options.fitted.size() + options.held_out.size() == 1)
    return Explainer(problem, policy, options).run();
  return Explainer(problem, policy, remove_duplicates(options)).run();
}

}  // namespace graft
