#include "graft/search/form.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <numeric>

#include "graft/search/problem.hpp"

namespace graft {
namespace {

bool is_binary(const Solution& solution) {
  return std::ranges::all_of(solution, [](int value) { return value == 0 || value == 1; });
}

/// The vertices with their names, and nothing else.
Picture draw_vertices(const Facts& facts) {
  Picture picture;
  for (int v = 0; v < facts.vertices; ++v) picture.vertices.push_back({facts.name(v)});
  return picture;
}

/// The whole graph. Where cuts matter, an edge is strong if its ends have different values.
Picture draw_graph(const Facts& facts, const Sketch& sketch, const Solution& solution) {
  Picture picture = draw_vertices(facts);
  const bool shows_cut = sketch.cuts && length(solution) == facts.vertices;
  for (const Edge& edge : sketch.graph->edges()) {
    picture.lines.push_back({edge.u, edge.v, shows_cut && solution[edge.u] != solution[edge.v]});
  }
  return picture;
}

class SubsetForm : public SolutionForm {
 public:
  Listing listing(const Solution& solution) const override {
    Listing chosen;
    for (int v = 0; v < length(solution); ++v) {
      if (solution[v] == 1) chosen.vertices.push_back(v);
    }
    return chosen;
  }
};

class VariablesForm : public SolutionForm {
 public:
  void adapt(Facts& facts, const Instance& instance, const Solution& solution) const override {
    SolutionForm::adapt(facts, instance, solution);
    if (solution.empty() || !is_binary(solution)) return;
    // Integer variables may be 0 and 1 by chance, so only the model can tell.
    ModelOptions options;
    options.reductions = Reductions::off;
    options.should_stop = [] { return true; };
    if (instance.root(options)->domains().boolean()) facts.form = Form::subset;
  }
};

class ColouringForm : public SolutionForm {
 public:
  Listing listing(const Solution& colours) const override {
    Listing all = SolutionForm::listing(colours);
    for (int& colour : *all.values) colour = *move_value(colour);
    return all;
  }

  Picture picture(const Facts& facts, const Sketch& sketch,
                  const Solution& colours) const override {
    Picture picture = draw_graph(facts, sketch, colours);
    if (length(colours) != facts.vertices) return picture;
    for (int v = 0; v < facts.vertices; ++v) picture.vertices[v].colour = colours[v];
    return picture;
  }

  /// A colour's number means nothing, so a vertex's role is the size of its colour class.
  std::vector<double> roles(const Graph& graph, const Solution& colours) const override {
    std::vector<double> roles = SolutionForm::roles(graph, colours);
    std::map<double, int> class_sizes;
    for (const double colour : roles) ++class_sizes[colour];
    for (double& role : roles) role = class_sizes[role];
    return roles;
  }

  /// People count colours from 1.
  std::optional<int> move_value(int colour) const override { return colour + 1; }
};

class TourForm : public SolutionForm {
 public:
  /// A tour's numbers are vertices, so their names always apply.
  void adapt(Facts& /*facts*/, const Instance& /*instance*/,
             const Solution& /*tour*/) const override {}

  Listing listing(const Solution& tour) const override { return {tour}; }

  /// The file is a TSPLIB tour.
  std::string file(const Facts& facts, const Solution& tour) const override {
    return std::format("NAME : graft\nTYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION\n{}-1\nEOF\n",
                       tour.size(), SolutionForm::file(facts, tour));
  }

  Picture picture(const Facts& facts, const Sketch& /*sketch*/,
                  const Solution& tour) const override {
    Picture picture = draw_vertices(facts);
    for (int i = 0; i < length(tour); ++i) {
      picture.lines.push_back({tour[i], tour[(i + 1) % length(tour)], true});
    }
    return picture;
  }

  /// A vertex's role is 1 if the tour visits its nearest neighbour just before or after it.
  std::vector<double> roles(const Graph& graph, const Solution& tour) const override {
    const int n = graph.size();
    std::vector<double> roles(n);
    for (int i = 0; i < n; ++i) {
      const int v = tour[i];
      if (graph.degree(v) == 0) continue;
      int nearest = graph.first_arc(v);
      for (int arc = nearest; arc < graph.first_arc(v + 1); ++arc) {
        if (graph.weight(arc) < graph.weight(nearest)) nearest = arc;
      }
      const int u = graph.target(nearest);
      roles[v] = static_cast<double>(u == tour[(i + 1) % n] || u == tour[(i + n - 1) % n]);
    }
    return roles;
  }

  /// A tour model's moves are about edges, and not about the vertex alone.
  std::optional<int> move_value(int /*value*/) const override { return std::nullopt; }
  bool on_complete_graph() const override { return true; }
};

constinit const SubsetForm subset_form;
constinit const ColouringForm colouring_form;
constinit const TourForm tour_form;
constinit const SolutionForm values_form;
constinit const VariablesForm variables_form;

}  // namespace

constinit const Form Form::subset(subset_form);
constinit const Form Form::colouring(colouring_form);
constinit const Form Form::tour(tour_form);
constinit const Form Form::values(values_form);
constinit const Form Form::variables(variables_form);

std::vector<std::string> Listing::entries(const Facts& facts, char separator) const {
  std::vector<std::string> list;
  for (int i = 0; i < length(vertices); ++i) {
    std::string& entry = list.emplace_back(facts.name(vertices[i]));
    if (values) entry += separator + std::to_string((*values)[i]);
  }
  return list;
}

void SolutionForm::adapt(Facts& facts, const Instance& /*instance*/,
                         const Solution& solution) const {
  if (length(solution) != length(facts.names)) facts.names.clear();
}

Listing SolutionForm::listing(const Solution& solution) const {
  Listing all{std::vector<int>(solution.size()), solution};
  std::iota(all.vertices.begin(), all.vertices.end(), 0);
  return all;
}

std::string SolutionForm::file(const Facts& facts, const Solution& solution) const {
  std::string text;
  for (const std::string& entry : listing(solution).entries(facts, '\t')) text += entry + '\n';
  return text;
}

Picture SolutionForm::picture(const Facts& facts, const Sketch& sketch,
                              const Solution& solution) const {
  Picture picture = draw_graph(facts, sketch, solution);
  if (length(solution) != facts.vertices) return picture;
  // A highlight is enough for values of 0 and 1. Others get colours, and are written out too.
  const bool two_valued = is_binary(solution);
  for (int v = 0; v < facts.vertices; ++v) {
    Picture::Vertex& vertex = picture.vertices[v];
    if (two_valued) {
      vertex.highlighted = solution[v] == 1;
    } else {
      vertex.colour = solution[v];
      vertex.name += std::format("={}", solution[v]);
    }
  }
  return picture;
}

std::vector<double> SolutionForm::roles(const Graph& graph, const Solution& solution) const {
  std::vector<double> roles(solution.begin(), solution.end());
  roles.resize(graph.size());
  return roles;
}

}  // namespace graft
