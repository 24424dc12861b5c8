#include "graft/explain/formula.hpp"

#include <algorithm>
#include <format>

#include "graft/base/text.hpp"
#include "graft/brancher/checks.hpp"

namespace graft {
namespace {

Formula::Term parse_term(const Lines& lines, const std::vector<std::string>& names) {
  std::string line = to_lower(lines.line());
  std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
  Formula::Term term{line.starts_with('-') ? -1.0 : 1.0, {}};
  std::string_view rest = line;
  if (rest.starts_with('-') || rest.starts_with('+')) rest.remove_prefix(1);
  for (bool more = true; more;) {
    const std::string_view word = rest.substr(0, rest.find('*'));
    more = word.size() < rest.size();
    rest.remove_prefix(word.size() + static_cast<std::size_t>(more));
    const auto found = std::ranges::find(names, word, to_lower);
    if (const std::optional<double> number = parse_number(word)) {
      term.weight *= *number;
    } else if (found != names.end()) {
      term.factors.push_back(static_cast<int>(found - names.begin()));
    } else {
      lines.fail("'{}' is no number and none of: {}", make_excerpt(word), join(names, ", "));
    }
  }
  return term;
}

}  // namespace

std::vector<std::string> list_factor_names(const Schema& schema) {
  std::vector<std::string> names;
  names.reserve(schema.move_features.size() + (2 * schema.node_features.size()));
  for (const std::string& name : schema.move_features) names.push_back("move." + name);
  for (const char* prefix : {"node.", "around."}) {
    for (const std::string& name : schema.node_features) names.push_back(prefix + name);
  }
  return names;
}

float compute_factor(const Schema& schema, const Residual& residual, int move, int factor) {
  const std::ptrdiff_t per_move = length(schema.move_features);
  const std::ptrdiff_t per_node = length(schema.node_features);
  if (factor < per_move) return residual.move_features[(move * per_move) + factor];
  const bool around = factor >= per_move + per_node;
  const float* column = &residual.node_features[factor - per_move - (around ? per_node : 0)];
  float sum = 0;
  for (const int node : {residual.moves[move].node, residual.moves[move].other}) {
    if (node < 0) continue;
    if (!around) sum += column[node * per_node];
    for (int arc = residual.offsets[node]; around && arc < residual.offsets[node + 1]; ++arc) {
      sum += residual.scales[arc] * column[residual.neighbours[arc] * per_node];
    }
  }
  return sum;
}

std::string Formula::format_terms() const {
  const std::vector<std::string> names = list_factor_names(schema);
  std::string text;
  for (const Term& term : terms) {
    text += std::format("{:+.4g}", term.weight);
    for (const int factor : term.factors) text += " * " + names[factor];
    text += '\n';
  }
  return text;
}

std::string Formula::to_text() const {
  return std::format(
      "# The move with the lowest sum of these terms is taken.\nobjective {}\nencoding {}\n{}",
      to_string(objective), schema.name, format_terms());
}

Formula Formula::parse(const std::string& path, std::string_view text,
                       const std::function<Schema(Objective, const std::string&)>& get_schema) {
  Lines lines(path, text);
  const auto entry = [&](std::string_view key) {
    if (!lines.next_nonblank("#") || lines.words().size() != 2 ||
        to_lower(lines.words()[0]) != key) {
      lines.fail("expected '{} NAME'", key);
    }
    return to_lower(lines.words()[1]);
  };
  Formula formula;
  const std::string objective = entry("objective");
  if (objective != "quality" && objective != "proof") lines.fail("expected 'quality' or 'proof'");
  formula.objective = objective == "proof" ? Objective::proof : Objective::quality;
  const std::string name = entry("encoding");
  formula.schema = get_schema(formula.objective, name);
  if (name != to_lower(formula.schema.name)) {
    lines.fail("the formula is for the encoding '{}', and this model uses '{}'", make_excerpt(name),
               formula.schema.name);
  }
  const std::vector<std::string> names = list_factor_names(formula.schema);
  while (lines.next_nonblank("#")) formula.terms.push_back(parse_term(lines, names));
  if (formula.terms.empty()) lines.fail("the formula has no terms");
  return formula;
}

void Formula::score(const Residual& residual, Buffer<float>& scores) const {
  scores.assign(residual.moves.size(), 0);
  for (const Term& term : terms) {
    for (int m = 0; m < length(scores); ++m) {
      auto product = static_cast<float>(term.weight);
      for (const int factor : term.factors) product *= compute_factor(schema, residual, m, factor);
      scores[m] += product;
    }
  }
}

Scorer Formula::make_scorer(Encoding encoding) const {
  return
      [formula = *this, encode = std::move(encoding.encode)](const Node& node, Ranking& ranking) {
        ranking.residual.rounds = 1;
        encode(node, ranking.residual);
        check_residual(ranking.residual, formula.schema, node.x);
        formula.score(ranking.residual, ranking.scores);
      };
}

}  // namespace graft
