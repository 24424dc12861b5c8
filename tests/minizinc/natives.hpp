#pragma once

// What each constraint that fzn-graft posts natively means, written without Gecode.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace graft::test {

/// Integers, Booleans as 0 and 1, or sets as bits.
using Values = std::vector<std::int64_t>;

/// A set's bit i says whether it holds the element i + lowest_element.
inline constexpr int lowest_element = -2;
inline constexpr int highest_element = 8;
std::int64_t make_singleton(std::int64_t element);
Values list_elements(std::int64_t set);

/// The values of a constraint's arguments: a(0) is a scalar, and a[0] an array.
struct Arguments {
  std::int64_t operator()(int i) const { return values[i][0]; }
  const Values& operator[](int i) const { return values[i]; }

  std::vector<Values> values;
};

struct Native {
  std::string name;
  /// A word for each argument, such as `i0:3[n]`:
  /// - `i`, `b`, `s` or `f` is an integer, Boolean, set or float variable, and a capital a
  /// constant;
  /// - then the range of the values or elements, if it is limited; `n` may be its end;
  /// - then `+` if a call with large numbers may scale that range, or `~` if it may also shift it;
  /// - then an array's length: `n`, `m` or a product of those.
  std::string signature;
  std::function<bool(const Arguments&)> holds;
  /// The suffixes with which it also exists.
  std::vector<std::string> reifications = {};
  /// The least n. The solver library keeps shorter arrays from Gecode.
  int min_length = 0;
};

std::vector<Native> list_builtin_natives();
std::vector<Native> list_global_natives();

}  // namespace graft::test
