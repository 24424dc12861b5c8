#include "graft/search/lns/neighbourhood_generator.hpp"

#include <cmath>
#include <unordered_map>

#include "graft/search/lns/variable_fixer.hpp"
#include "graft/search/search_log.hpp"

namespace graft {
namespace {

/// A long objective sum makes all variables adjacent.
bool is_informative(const ModelGraph::Constraint& constraint) {
  return !constraint.defines_objective || constraint.terms.size() <= 8;
}

const Phase& find_phase(const Subproblem& root, int variable) {
  return *std::ranges::find_if(root.shared_data().phases, [&](const Phase& phase) {
    const int index = variable - phase.first(root.domains());
    return index >= 0 && index < phase.count;
  });
}

}  // namespace

std::string get_name(NeighbourhoodType type) {
  constexpr std::array names{
      "random variables",     "stretches of an array",   "near values",
      "equal values",         "neighbours in the model", "around a costly term",
      "chains of successors", "neighbours in the graph", option::region_network};
  return names.at(static_cast<int>(type));
}

NeighbourhoodGenerator::NeighbourhoodGenerator(const ModelAnalysis& analysis, Random& random)
    : analysis_(analysis),
      random_(random),
      region_(length(analysis.array_of)),
      is_candidate_(analysis.array_of.size()),
      coupled_(analysis.array_of.size()),
      failed_probes_(analysis.arrays.size()) {
  const Domains x = analysis.root.observed();
  for (int id = 0; id < x.size(); ++id) {
    if (analysis.graph.variables[id].gradient != 0 && x.open(id)) terms_.push_back(id);
  }
}

std::vector<NeighbourhoodType> NeighbourhoodGenerator::list_types(const std::vector<int>& arrays,
                                                                  const Solution& solution) const {
  const auto any = [&](auto test) {
    return std::ranges::any_of(arrays, [&](int a) { return test(analysis_.arrays[a]); });
  };
  const auto is_permutation = [&](const VariableArray& a) {
    return find_permutation_base(a, solution).has_value();
  };
  std::vector all{NeighbourhoodType::random, NeighbourhoodType::segments,
                  NeighbourhoodType::constraints};
  if (any([](const VariableArray& a) { return !a.binary; }))
    all.push_back(NeighbourhoodType::near_values);
  if (any([&](const VariableArray& a) { return !a.binary && !a.wide && !is_permutation(a); }))
    all.push_back(NeighbourhoodType::equal_values);
  if (terms_.size() > 1) all.push_back(NeighbourhoodType::costly);
  if (any(is_permutation)) all.push_back(NeighbourhoodType::chains);
  if (any([&](const VariableArray& a) {
        return find_phase(analysis_.root, a.open[0]).graph != nullptr;
      }))
    all.push_back(NeighbourhoodType::user_graph);
  return all;
}

const Region& NeighbourhoodGenerator::generate(NeighbourhoodType type,
                                               const NeighbourhoodRequest& request, int centre) {
  const auto& [root, candidates, solution, size] = request;
  start(request);
  if (candidates.empty()) return region_;
  if (!is_available(centre)) centre = random_.draw_element(candidates);
  if (type == NeighbourhoodType::costly) add_costly();
  if (region_.size() == 0) add(centre);

  const auto distance = [&](int a, int b) {
    return std::abs(analysis_.get_position(a) - analysis_.get_position(b));
  };
  const int second = random_.draw_bernoulli(0.5) ? centre : random_.draw_element(candidates);
  switch (type) {
    case NeighbourhoodType::segments:
      add_lowest([&](int i) { return std::min(distance(i, centre), distance(i, second)); });
      break;
    case NeighbourhoodType::near_values:
      add_lowest([&](int i) {
        if (analysis_.array_of[i] != analysis_.array_of[centre])
          return 1e10 * (1 + random_.draw_uniform_real());
        return std::abs(1.0 * solution[i] - solution[centre]) + random_.draw_uniform_real();
      });
      break;
    case NeighbourhoodType::equal_values:
      add_equal_values(centre);
      break;
    case NeighbourhoodType::chains:
      add_chains(centre);
      break;
    case NeighbourhoodType::user_graph:
      add_user_neighbours(centre);
      break;
    case NeighbourhoodType::constraints:
    case NeighbourhoodType::costly:
      grow_along_constraints();
      break;
    case NeighbourhoodType::random:
    case NeighbourhoodType::learned:
      break;
  }
  return finish();
}

const Region& NeighbourhoodGenerator::generate_from(std::span<const int> ranked,
                                                    const NeighbourhoodRequest& request) {
  start(request);
  for (int next = 0; next < length(ranked) && !is_full(); ++next) add(ranked[next]);
  return finish();
}

std::vector<int> NeighbourhoodGenerator::sample_neighbours(int variable, int walk_count) {
  const int id = analysis_.graph.decisions[variable];
  region_.clear();
  region_.add(variable);
  is_candidate_.assign(is_candidate_.size(), true);
  for (int walk = 0; walk < walk_count && id >= 0; ++walk) {
    if (const int found = walk_from(id); found >= 0) region_.add(found);
  }
  is_candidate_.assign(is_candidate_.size(), false);
  return {region_.vertices().begin() + 1, region_.vertices().end()};
}

void NeighbourhoodGenerator::start(const NeighbourhoodRequest& request) {
  region_.clear();
  request_ = &request;
  size_ = std::min(request.size, length(request.candidates));
  for (const int i : request.candidates) is_candidate_[i] = true;
}

const Region& NeighbourhoodGenerator::finish() {
  if (!is_full()) add_lowest([&](int /*i*/) { return random_.draw_uniform_real(); });
  for (const int i : request_->candidates) is_candidate_[i] = false;
  return region_;
}

// Arrays of equal length usually share their index set, such as a task's start and its mode.
void NeighbourhoodGenerator::add(int variable) {
  if (!is_available(variable)) return;
  region_.add(variable);
  const std::size_t count = analysis_.get_array(variable).all.size();
  constexpr int max_arrays = 16;
  for (int a = 0; a < std::min(length(analysis_.arrays), max_arrays); ++a) {
    const std::vector<int>& all = analysis_.arrays[a].all;
    if (all.size() == count && is_available(all[analysis_.index_of[variable]]))
      region_.add(all[analysis_.index_of[variable]]);
  }
  for (const int other : get_coupled(variable)) {
    if (is_available(other)) region_.add(other);
  }
}

template <class Key>
void NeighbourhoodGenerator::add_lowest(Key key) {
  std::vector<std::pair<double, int>> keyed;
  keyed.reserve(request_->candidates.size());
  for (const int i : request_->candidates) keyed.emplace_back(key(i), i);
  std::ranges::partial_sort(keyed, keyed.begin() + size_);
  for (int next = 0; next < size_ && !is_full(); ++next) add(keyed[next].second);
}

// Rank two values first, because variables with the same value cannot exchange anything.
void NeighbourhoodGenerator::add_equal_values(int centre) {
  const Solution& solution = request_->solution;
  std::unordered_map<int, double> ranks{{solution[centre], 0}};
  ranks.try_emplace(solution[random_.draw_element(request_->candidates)], 0);
  add_lowest([&](int i) {
    if (analysis_.array_of[i] != analysis_.array_of[centre])
      return 1e10 * (1 + random_.draw_uniform_real());
    return ranks.try_emplace(solution[i], 1e6 * random_.draw_uniform_real()).first->second +
           random_.draw_uniform_real();
  });
}

void NeighbourhoodGenerator::add_chains(int centre) {
  const Solution& solution = request_->solution;
  const VariableArray& array = analysis_.get_array(centre);
  const std::optional<int> base = find_permutation_base(array, solution);
  if (!base) return;
  std::vector<int> before(array.all.size());
  for (const int i : array.all) before[solution[i] - *base] = i;
  const auto next = [&](int i) { return array.all[solution[i] - *base]; };

  const Domains x = analysis_.root.domains();
  std::vector<std::pair<float, int>> nearest{{-INFINITY, centre}};
  for (const int i : array.all) {
    const int value = *base + analysis_.index_of[i];
    const bool possible = x.contains(centre, value);
    const double cost = !possible                        ? 1e30
                        : analysis_.costs.differ(centre) ? analysis_.costs.of(centre, value)
                                                         : 1;
    nearest.emplace_back(cost * (1 + (0.5 * random_.draw_uniform_real())), i);
  }
  std::ranges::sort(nearest);
  const int longest = random_.draw_integer(1, std::max(1, size_ / 2));
  for (const auto& [cost, stop] : nearest) {
    const int count = 1 + random_.draw_integer(1, longest);
    int at = stop;
    for (int back = random_.draw_integer(1, count - 1); back > 0; --back)
      at = before[analysis_.index_of[at]];
    for (int step = 0; step < count && !is_full(); ++step, at = next(at)) add(at);
    if (is_full()) return;
  }
}

void NeighbourhoodGenerator::add_user_neighbours(int centre) {
  const Phase& phase = find_phase(analysis_.root, centre);
  if (!phase.graph) return;
  const int first = phase.first(analysis_.root.domains());
  Region vertices(phase.count);
  vertices.add(centre - first);
  vertices.grow(*phase.graph, size_, random_);
  for (const int v : vertices.vertices()) add(first + v);
}

void NeighbourhoodGenerator::measure_costs() {
  move_count_ = 0;
  const SubproblemPtr node = clone_at_solution(request_->root, request_->solution);
  if (!node) return;
  const Domains best = request_->root.observed();
  const Domains now = node->observed();
  costs_.clear();
  double total = 0;
  for (const int id : terms_) {
    const double gradient = analysis_.graph.variables[id].gradient;
    const double excess =
        gradient > 0 ? 1.0 * now.min(id) - best.min(id) : 1.0 * now.max(id) - best.max(id);
    costs_.push_back(total += gradient * excess);
  }
}

void NeighbourhoodGenerator::add_costly() {
  constexpr int moves_per_measurement = 3;
  if (costs_.empty() || move_count_ >= moves_per_measurement) measure_costs();
  if (costs_.empty() || costs_.back() <= 0) return;
  const int id =
      terms_[std::ranges::lower_bound(costs_, random_.draw_uniform_real() * costs_.back()) -
             costs_.begin()];
  add(analysis_.decision_of[id]);
  for (int walk = 0; walk < 3 && !is_full(); ++walk) add(walk_from(id));
}

void NeighbourhoodGenerator::grow_along_constraints() {
  for (int tries = 0; tries < 4 * size_ && !is_full(); ++tries) {
    const int id = analysis_.graph.decisions[random_.draw_element(region_.vertices())];
    if (id >= 0) add(walk_from(id));
  }
}

int NeighbourhoodGenerator::walk_from(int id) {
  constexpr int max_walk = 6;
  const ModelGraph& graph = analysis_.graph;
  for (int step = 0, last = -1; step < max_walk; ++step) {
    const std::vector<int>& incident = graph.variables[id].constraints;
    if (incident.empty()) break;
    int c = random_.draw_element(incident);
    for (int tries = 0; tries < 4 && (c == last || !is_informative(graph.constraints[c])); ++tries)
      c = random_.draw_element(incident);
    last = c;
    // In a long constraint, the cheapest of a sample is the most likely substitute.
    const std::vector<ModelGraph::Term>& terms = graph.constraints[c].terms;
    int next = -1;
    for (int tries = std::min(length(terms) / 4, 32) + 1; tries > 0 || next < 0; --tries) {
      const int other = random_.draw_element(terms).variable;
      if (is_available(analysis_.decision_of[other])) return analysis_.decision_of[other];
      if (other == id && tries > -4) continue;
      if (next < 0 || graph.variables[other].gradient < graph.variables[next].gradient)
        next = other;
    }
    id = next;
    if (const int found = pick_adjacent_candidate(id); found >= 0) return found;
  }
  return -1;
}

int NeighbourhoodGenerator::pick_adjacent_candidate(int id) {
  const std::vector<int>& incident = analysis_.graph.variables[id].constraints;
  int budget = 600;
  int found = -1;
  double total = 0;
  for (int i = 0, offset = random_.draw_index(length(incident)); i < length(incident) && budget > 0;
       ++i) {
    const ModelGraph::Constraint& constraint =
        analysis_.graph.constraints[incident[(i + offset) % length(incident)]];
    if (!is_informative(constraint) || length(constraint.terms) > budget) continue;
    budget -= length(constraint.terms);
    const double weight = 1.0 / length(constraint.terms);
    for (const ModelGraph::Term& term : constraint.terms) {
      const int variable = analysis_.decision_of[term.variable];
      if (!is_available(variable)) continue;
      total += weight;
      if (random_.draw_bernoulli(weight / total)) found = variable;
    }
  }
  return found;
}

// Two variables are coupled if the value of one removes many values of the other. Neither can
// change much while the other is fixed.
const std::vector<int>& NeighbourhoodGenerator::get_coupled(int variable) {
  constexpr int max_coupled = 2;
  constexpr int max_failed_probes = 8;
  std::optional<std::vector<int>>& known = coupled_[variable];
  if (known) return *known;
  std::vector<int>& coupled = known.emplace();
  const VariableArray& array = analysis_.get_array(variable);
  int& failed_probes = failed_probes_[analysis_.array_of[variable]];
  if (array.binary || array.wide || failed_probes >= max_failed_probes) return coupled;
  const SubproblemPtr probe = analysis_.light_root->clone();
  probe->decide({variable, request_->solution[variable]});
  if (probe->status() == Gecode::SS_FAILED) return coupled;
  const Domains before = analysis_.root.domains();
  std::ranges::copy_if(array.open, std::back_inserter(coupled), [&](int other) {
    return other != variable && before.count(other) > 4 &&
           probe->domains().count(other) < 0.75 * before.count(other);
  });
  if (length(coupled) > max_coupled) coupled.clear();
  failed_probes = coupled.empty() ? failed_probes + 1 : 0;
  // Assume that coupling is symmetric, which saves probes.
  if (coupled.size() == 1 && !coupled_[coupled[0]]) coupled_[coupled[0]] = std::vector{variable};
  return coupled;
}

}  // namespace graft
