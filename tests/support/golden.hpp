#pragma once

// Tables of numbers that hold an encoding's features and a policy's Q to what they once were.

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <sstream>

#include "graft/base/text.hpp"
#include "graft/network/policy.hpp"
#include "graft/network/residual.hpp"
#include "support/support.hpp"

namespace graft::test {

/// For each key, such as "sides.v1/node/belief", its numbers at the root and then at an inner node.
using GoldenTable = std::map<std::string, std::vector<double>>;

/// Stands for one column of `rows` by three numbers: its mean, which shows a shift; its root mean
/// square, which shows a change of scale; and a mean with uneven weights, which shows the order.
template <class Rows>
void add_digest(std::vector<double>& numbers, const Rows& rows, int column = 0, int columns = 1) {
  const int count = length(rows) / columns;
  double mean = 0;
  double square = 0;
  double weighted = 0;
  for (int row = 0; row < count; ++row) {
    const double value = rows[(row * columns) + column];
    mean += value / count;
    square += value * value / count;
    weighted += value * std::cos(row) / std::sqrt(count);
  }
  numbers.insert(numbers.end(), {mean, std::sqrt(square), weighted});
}

inline void add_residual(GoldenTable& table, const std::string& key, const Schema& schema,
                         const Residual& residual) {
  for (const int size : {residual.nodes(), length(residual.neighbours), length(residual.moves)}) {
    table[key + "/nodes,arcs,moves"].push_back(size);
  }
  table[key + "/shallow"].push_back(residual.shallow ? 1 : 0);
  add_digest(table[key + "/arc-sources"], residual.neighbours);
  add_digest(table[key + "/arc-scales"], residual.scales);
  std::vector<int> moves;
  for (const Move& move : residual.moves) {
    moves.insert(moves.end(), {move.variable, move.value, move.node, move.other});
  }
  add_digest(table[key + "/moves"], moves);
  const auto add_columns = [&](const char* kind, const auto& names, const Buffer<float>& rows) {
    for (int c = 0; c < length(names); ++c) {
      add_digest(table[key + kind + names[c]], rows, c, length(names));
    }
  };
  add_columns("/node/", schema.node_features, residual.node_features);
  add_columns("/move/", schema.move_features, residual.move_features);
}

inline std::string format_numbers(const std::vector<double>& numbers) {
  const auto format_rounded = [](double number) { return std::format("{:.6g}", number); };
  return join(numbers | std::views::transform(format_rounded), " ");
}

inline std::string format_golden_table(const GoldenTable& table) {
  std::string text = "# Written by golden_test.cpp, which says what the numbers are.\n";
  for (const auto& [key, numbers] : table) {
    text += std::format("{} {}\n", key, format_numbers(numbers));
  }
  return text;
}

inline GoldenTable parse_golden(const std::string& text) {
  GoldenTable table;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    std::string key;
    if (!(fields >> key) || key == "#") continue;
    for (double number = 0; fields >> number;) table[key].push_back(number);
  }
  return table;
}

/// Compares the table with the file, or writes the file if GRAFT_WRITE_GOLDEN is set.
inline void check_golden(GoldenTable found, const std::string& path) {
  if (std::getenv("GRAFT_WRITE_GOLDEN") != nullptr) write_file(path, format_golden_table(found));
  GoldenTable expected = parse_golden(read_file(path));
  for (const auto& entry : found) expected.try_emplace(entry.first);
  const auto close = [](double a, double b) { return std::abs(a - b) <= 1e-4 * (1 + std::abs(a)); };
  for (const auto& entry : expected) {
    const std::vector<double>& numbers = found[entry.first];
    const std::string message = std::format(
        "{} was [{}] and is [{}]. If the encoding now computes something else, saved "
        "policies would misread it: raise the encoding's version (Schema::version) and retrain its "
        "shipped policies. Then, or if only a policy, a model or the list of columns has changed, "
        "run this test with GRAFT_WRITE_GOLDEN=1.",
        entry.first, format_numbers(entry.second), format_numbers(numbers));
    CHECK_MESSAGE(std::ranges::equal(entry.second, numbers, close), message);
  }
}

}  // namespace graft::test
