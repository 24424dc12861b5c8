#pragma once

// Encodings with the faults that user code can have.

#include <functional>
#include <string>
#include <vector>

#include "graft/search/problem.hpp"

namespace graft::test {

struct EncodingFault {
  std::string cause;  ///< A substring of the expected error message.
  std::function<void(Residual&)> make;
};

inline std::vector<EncodingFault> list_encoding_faults() {
  return {
      {"for each node", [](Residual& r) { r.node_features.pop_back(); }},
      {"for each node", [](Residual& r) { r.add_node({1.F}); }},
      {"for each move", [](Residual& r) { r.move_features.clear(); }},
      {"for each move", [](Residual& r) { r.add_move(Move(r.moves[0]), {1.F, 2.F, 3.F}); }},
      {"scales for", [](Residual& r) { r.scales.push_back(1); }},
      {"add a node after its arcs", [](Residual& r) { r.add_arc(0, 1); }},
      {"do not start with 0", [](Residual& r) { r.offsets[0] = -5; }},
      {"do not start with 0", [](Residual& r) { r.offsets.clear(); }},
      {"end before they begin",
       [](Residual& r) { r.offsets.insert(r.offsets.begin() + 1, 1'000'000); }},
      {"comes from node -1",
       [](Residual& r) {
         r.add_arc(-1, 1);
         ++r.offsets.back();
       }},
      {"an arc comes from node",
       [](Residual& r) {
         r.add_arc(r.nodes(), 1);
         ++r.offsets.back();
       }},
      {"scored from node -1", [](Residual& r) { r.moves[0].node = -1; }},
      {"a move is scored from node", [](Residual& r) { r.moves[0].node = r.nodes(); }},
      {"scored from node 9999", [](Residual& r) { r.moves[0].other = 9999; }},
      {"on variable 9999", [](Residual& r) { r.moves[0].variable = 9999; }},
      {"on variable -1", [](Residual& r) { r.moves[0].variable = -1; }},
  };
}

/// Returns `base` with `change` applied to each residual that has a move.
inline Encoding mutate_encoding(const Encoding& base,
                                const std::function<void(Residual&)>& change) {
  return {base.schema, [=](const Node& node, Residual& residual) {
            base.encode(node, residual);
            if (!residual.moves.empty()) change(residual);
          }};
}

/// Delegates to another problem, and mutates its encoding.
class MutatedEncodingProblem : public Problem {
 public:
  MutatedEncodingProblem(std::shared_ptr<const Problem> base, std::function<void(Residual&)> change)
      : base_(std::move(base)), change_(std::move(change)) {}

  std::string name() const override { return base_->name(); }
  std::string extension() const override { return base_->extension(); }
  std::unique_ptr<Instance> read(const std::string& path,
                                 const std::string& format) const override {
    return base_->read(path, format);
  }
  std::unique_ptr<Instance> generate(const std::string& family, Random& random) const override {
    return base_->generate(family, random);
  }
  Encoding encoding(Objective objective) const override {
    return mutate_encoding(base_->encoding(objective), change_);
  }
  Scorer rule(Objective objective) const override { return base_->rule(objective); }

 private:
  std::shared_ptr<const Problem> base_;
  std::function<void(Residual&)> change_;
};

}  // namespace graft::test
