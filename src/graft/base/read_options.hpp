#pragma once

#include <string>
#include <utility>
#include <vector>

namespace graft {

/// The command-line options for reading an instance file.
struct ReadOptions {
  std::string format = {};  ///< Empty for automatic detection.
  /// The columns of a table to read, each by its title or its number from 1.
  std::vector<std::string> columns = {};
  bool unweighted = false;  ///< Whether to ignore the file's vertex weights.
  /// For a MiniZinc model: assignments such as "n=5", as its option -D takes them.
  std::vector<std::string> definitions = {};
};

/// How a file was read, as topics such as "columns", "header", "weights" and "unit", each with a
/// phrase. It is part of the result, so that a user can see that the file was understood.
using InputDescription = std::vector<std::pair<std::string, std::string>>;

}  // namespace graft
