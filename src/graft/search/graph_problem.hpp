#pragma once

#include "graft/graph/graph_file.hpp"
#include "graft/search/problem.hpp"

namespace graft {

/// Base of an instance that is a graph.
class GraphInstance : public Instance {
 public:
  std::string text() const override {
    return format_graph_file(*graph_, weighted_, vertex_weights_, loops_);
  }
  Sketch sketch() const override { return {graph_}; }
  const std::shared_ptr<const Graph>& graph() const { return graph_; }

 protected:
  /// `loop_meaning` completes the note "N vertices have a self loop: ...".
  GraphInstance(GraphFile file, bool weighted, std::string_view loop_meaning = "ignored");

  const std::vector<int>& loops() const { return loops_; }
  /// Empty unless the problem uses vertex weights and the instance has them.
  const std::vector<double>& vertex_weights() const { return vertex_weights_; }
  /// Whether the solution has a 0 or 1 for each vertex.
  bool is_subset(const Solution& solution) const;

 private:
  std::shared_ptr<const Graph> graph_;
  std::vector<int> loops_;
  std::vector<double> vertex_weights_;
  bool weighted_;
};

/// Base of a problem whose instances are graphs: it reads and generates them.
class GraphProblem : public Problem {
 public:
  std::string name() const override { return name_; }
  std::unique_ptr<Instance> read(const std::string& path, const std::string& format) const override;
  /// Calls read(). If a subclass overrides that, the options apply where it calls this class's.
  std::unique_ptr<Instance> read_with(const std::string& path,
                                      const ReadOptions& options) const override;
  std::unique_ptr<Instance> generate(const std::string& family, Random& random) const override;
  std::string extension() const override {
    return weighted_ && !uses_vertex_weights() ? "mc" : "dimacs";
  }

  virtual std::unique_ptr<Instance> instance(GraphFile file) const = 0;
  /// Whether its instances make use of vertex weights.
  virtual bool uses_vertex_weights() const { return false; }

 protected:
  GraphProblem(std::string name, bool weighted) : name_(std::move(name)), weighted_(weighted) {}

 private:
  std::string name_;
  bool weighted_;
};

}  // namespace graft
