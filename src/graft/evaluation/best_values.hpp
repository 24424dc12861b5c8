#pragma once

#include <map>
#include <optional>
#include <string>

namespace graft {

/// Best known objectives from a table: rows of a file name and a value, or columns named `file`
/// and `value`. With a column `problem`, only that problem's rows count.
class BestValues {
 public:
  BestValues(const std::string& path, const std::string& problem);

  /// The value listed under the longest suffix of the instance's path, with or without extensions.
  std::optional<double> find(const std::string& instance) const;

 private:
  std::multimap<std::string, std::pair<std::string, double>> rows_by_file_name_;
  std::string path_;
};

}  // namespace graft
