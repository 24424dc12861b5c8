#include "graft/search/graph_problem.hpp"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <format>

#include "graft/base/text.hpp"
#include "graft/graph/formats/name_table.hpp"
#include "graft/graph/generators.hpp"

namespace graft {
namespace {

/// Warns of two names that differ only in case, spaces or a final full stop.
void note_similar_names(Facts& facts) {
  std::vector<std::string> folded;
  NameTable table(folded);
  std::vector<const std::string*> spelled;
  for (const std::string& name : facts.names) {
    if (parse_number(name)) continue;
    std::string plain = to_lower(name);
    for (const char* space : {" ", "\u00a0"}) boost::algorithm::erase_all(plain, space);
    if (plain.ends_with('.')) plain.pop_back();
    if (const int number = table.number(plain); number < length(spelled)) {
      facts.notes.push_back(
          std::format("'{}' and '{}' are two vertices; if they are one, spell them alike",
                      make_excerpt(*spelled[number]), make_excerpt(name)));
      return;
    }
    spelled.push_back(&name);
  }
}

/// Passes the options from read_with() to GraphProblem::read() through a subclass's read(), whose
/// documented signature has no parameter for them. It is thread-local.
class PendingOptions {
 public:
  explicit PendingOptions(const ReadOptions& options)
      : options_(options), outer_(std::exchange(current, this)) {}
  ~PendingOptions() { current = outer_; }
  PendingOptions(const PendingOptions&) = delete;
  PendingOptions& operator=(const PendingOptions&) = delete;

  static ReadOptions take() {
    if (current == nullptr) return {};
    current->taken_ = true;
    return current->options_;
  }
  bool taken() const { return taken_; }

 private:
  static inline thread_local PendingOptions* current = nullptr;
  const ReadOptions& options_;
  PendingOptions* outer_;
  bool taken_ = false;
};

}  // namespace

GraphInstance::GraphInstance(GraphFile file, bool weighted, std::string_view loop_meaning)
    : graph_(std::make_shared<const Graph>(std::move(file.graph))),
      loops_(std::move(file.loops)),
      vertex_weights_(std::move(file.vertex_weights)),
      weighted_(weighted) {
  facts.vertices = graph_->size();
  facts.edges = graph_->edge_count();
  facts.names = std::move(file.names);
  facts.notes = std::move(file.notes);
  facts.reading = std::move(file.reading);
  note_similar_names(facts);
  if (!loops_.empty()) {
    facts.notes.push_back(std::format("{} {} a self loop: {}", loops_.size(),
                                      loops_.size() == 1 ? "vertex has" : "vertices have",
                                      loop_meaning));
  }
}

bool GraphInstance::is_subset(const Solution& solution) const {
  return length(solution) == graph_->size() &&
         std::ranges::all_of(solution, [](int value) { return value == 0 || value == 1; });
}

std::unique_ptr<Instance> GraphProblem::read(const std::string& path,
                                             const std::string& format) const {
  ReadOptions options = PendingOptions::take();
  options.format = format;
  return instance(read_graph(path, options, {weighted_, uses_vertex_weights()}));
}

std::unique_ptr<Instance> GraphProblem::read_with(const std::string& path,
                                                  const ReadOptions& options) const {
  PendingOptions pending(options);
  std::unique_ptr<Instance> result = read(path, options.format);
  if (!pending.taken() && !options.columns.empty()) {
    throw InputError("{} takes no --columns", name());
  }
  return result;
}

std::unique_ptr<Instance> GraphProblem::generate(const std::string& family, Random& random) const {
  return instance(generate_graph_file(family, random, {weighted_, uses_vertex_weights()}));
}

}  // namespace graft
