#pragma once

#include <concepts>
#include <cstdint>
#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graft/base/error.hpp"

namespace graft {

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text);

/// The shortest decimal that parses back to `value`, with an exponent only below 1e-4 and from 1e16
/// on. Use it in place of `{}`, which gives 1e+05 for 100000.0: checksums in stored files depend on
/// this spelling.
std::string format_number(double value);
std::string format_number(float value);

/// Formats each element of `range` with format_number() or `{}`, and puts `separator` between them.
template <class Range>
std::string join(const Range& range, std::string_view separator) {
  std::string text;
  std::string_view prefix;
  for (const auto& element : range) {
    text += std::exchange(prefix, separator);
    if constexpr (std::floating_point<std::remove_cvref_t<decltype(element)>>) {
      text += format_number(element);
    } else {
      text += std::format("{}", element);
    }
  }
  return text;
}

/// Parses all of `text` as a finite number.
std::optional<double> parse_number(std::string_view text);

/// The text shortened and stripped of control characters, for quoting in a message.
std::string make_excerpt(std::string_view text);

/// A cursor over the lines of a text file. Its errors name the file and the line.
///
///     Lines lines(path, text);
///     while (lines.next_nonblank("#")) use(lines.integer(lines.words()[0], "the vertex"));
class Lines {
 public:
  /// The text must outlive the cursor and its copies.
  Lines(std::string path, std::string_view text);

  /// Moves to the next line; false at the end of the text.
  bool next();
  /// Moves to the next line that has words and does not start with a comment character.
  bool next_nonblank(std::string_view comment_characters = "");

  const std::string& path() const { return path_; }
  std::string_view line() const { return line_; }
  /// The text after this line.
  std::string_view rest() const { return rest_; }
  /// The line split at spaces, tabs, commas and semicolons.
  const std::vector<std::string_view>& words();

  double number(std::string_view word, std::string_view description) const;
  /// Parses an integer in [low, high].
  int integer(std::string_view word, std::string_view description, int low, int high) const;

  /// Prefixes `message` with the path and the line number.
  std::string format_with_location(std::string_view message) const;
  template <class... Args>
  [[noreturn]] void fail(std::format_string<Args...> format, Args&&... args) const {
    throw InputError("{}", format_with_location(std::format(format, std::forward<Args>(args)...)));
  }

 private:
  std::string path_;
  std::string_view rest_;
  std::string_view line_;
  std::int64_t line_number_ = 0;
  std::vector<std::string_view> words_;
  bool is_split_ = false;
};

}  // namespace graft
