#pragma once

#include <string>
#include <vector>

#include "graft/brancher/scorer.hpp"

namespace graft {

/// What a formula may use of a move: its own features ("move.NAME"), those of its nodes
/// ("node.NAME"), and the weighted sums over their neighbours ("around.NAME").
std::vector<std::string> list_factor_names(const Schema& schema);
/// One of them, by its index in that list.
float compute_factor(const Schema& schema, const Residual& residual, int move, int factor);

/// A score for moves as a sum of products of factors. The lowest score is taken.
struct Formula {
  struct Term {
    double weight = 0;
    std::vector<int> factors;
  };

  Schema schema;
  Objective objective = Objective::quality;
  std::vector<Term> terms;

  /// A term a line, as "-1.5 * node.degree * move.value".
  std::string format_terms() const;
  /// That, after lines for the objective and the encoding.
  std::string to_text() const;
  /// get_schema(objective, encoding name) gives the problem's schema. Throws InputError.
  static Formula parse(const std::string& path, std::string_view text,
                       const std::function<Schema(Objective, const std::string&)>& get_schema);

  void score(const Residual& residual, Buffer<float>& scores) const;
  Scorer make_scorer(Encoding encoding) const;
};

}  // namespace graft
