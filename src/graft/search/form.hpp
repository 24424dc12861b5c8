#pragma once

// A Solution is a list of integers, and its form defines their meaning. All output goes through the
// form, so a new kind of solution only needs a subclass:
//
//     class Shifts : public SolutionForm { ... };   // Override what differs from the default.
//     facts.form = Form(std::make_shared<Shifts>());

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graft/model/subproblem.hpp"

namespace graft {

struct Facts;
struct Sketch;
class Instance;

/// A solution as it is printed: some vertices in order, with or without a value for each.
struct Listing {
  std::vector<int> vertices;
  std::optional<std::vector<int>> values = std::nullopt;

  /// Each vertex's name, followed by the separator and its value if there are values.
  std::vector<std::string> entries(const Facts& facts, char separator) const;
};

/// The content of a drawing of a solution, without layout or style.
struct Picture {
  struct Vertex {
    std::string name;
    bool highlighted = false;
    std::optional<int> colour = std::nullopt;  ///< Vertices with the same number look alike.
  };
  struct Line {
    int from = 0;
    int to = 0;
    bool strong = false;
  };

  std::vector<Vertex> vertices;  ///< One for each vertex of the instance.
  std::vector<Line> lines;
};

/// How one kind of solution is shown. By default, a solution has a value for each vertex.
class SolutionForm {
 public:
  virtual ~SolutionForm() = default;

  /// Adapts a copy of the instance's facts to a solution that is about to be printed. By default,
  /// values that cannot be the vertices' are numbered instead of named.
  virtual void adapt(Facts& facts, const Instance& instance, const Solution& solution) const;
  /// What `graft solve` prints, as text or JSON.
  virtual Listing listing(const Solution& solution) const;
  /// What `graft solve -o` writes. By default that is the listing, with a line for each vertex.
  virtual std::string file(const Facts& facts, const Solution& solution) const;
  /// What `--draw` and `graft explain` draw. The solution is empty if none was found.
  virtual Picture picture(const Facts& facts, const Sketch& sketch, const Solution& solution) const;
  /// For each vertex, a label from the non-empty `solution`, by default its value. `graft explain`
  /// tests whether the embeddings predict it.
  virtual std::vector<double> roles(const Graph& graph, const Solution& solution) const;
  /// How `graft embed` shows the value of a vertex's best move; none if it would mean nothing.
  virtual std::optional<int> move_value(int value) const { return value; }
  /// Whether solutions choose among all vertex pairs, as tours do. Those are too many to draw or to
  /// checksum.
  virtual bool on_complete_graph() const { return false; }
};

/// A handle to a SolutionForm, which is cheap to copy. Two are equal if they hold the same object.
class Form {
 public:
  static const Form subset;     ///< For each vertex, 1 if it is chosen.
  static const Form colouring;  ///< For each vertex, its colour, from 0.
  static const Form tour;       ///< The vertices in the order of their visits.
  static const Form values;     ///< Any numbers, such as the values of a FlatZinc model.
  static const Form variables;  ///< The model's variables' values. Booleans are shown as a subset.

  explicit Form(std::shared_ptr<const SolutionForm> own) : form_(own.get()), own_(std::move(own)) {}

  const SolutionForm* operator->() const { return form_; }
  bool operator==(const Form& other) const { return form_ == other.form_; }

 private:
  /// The stock forms own nothing, so that they are ready before any static object is constructed.
  constexpr explicit Form(const SolutionForm& stock) : form_(&stock) {}

  const SolutionForm* form_;
  std::shared_ptr<const SolutionForm> own_;
};

}  // namespace graft
