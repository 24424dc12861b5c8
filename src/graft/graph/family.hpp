#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "graft/base/random.hpp"

namespace graft {

/// A family of random instances, such as "ba:n=50-100,m=4": a kind and its parameters, each a
/// number or a range to draw from. Several families joined by '+' are drawn from with equal
/// probability.
class Family {
 public:
  /// Draws one of the families in the text.
  Family(std::string_view text, Random& random);

  const std::string& kind() const { return kind_; }
  /// Throws InputError if the family has a parameter that is not listed.
  void allow(const std::vector<std::string_view>& names) const;
  bool has(const std::string& name) const { return ranges_.contains(name); }

  /// Draws a parameter, whose range must lie in [low, high].
  int integer(const std::string& name, int low, int high) const;
  double real(const std::string& name, double low, double high) const;

 private:
  std::pair<double, double> get_range(const std::string& name, double low, double high) const;

  std::string text_;
  std::string kind_;
  std::map<std::string, std::pair<double, double>> ranges_;
  Random* random_;
};

}  // namespace graft
