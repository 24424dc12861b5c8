#include "graft/base/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <format>
#include <memory>

namespace graft {
namespace {

std::string to_shortest(std::floating_point auto value, std::chars_format notation) {
  std::array<char, 32> buffer{};
  char* const first = buffer.data();
  return {first, std::to_chars(first, first + buffer.size(), value, notation).ptr};
}

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\x1a'; }
bool is_word_separator(char c) { return is_blank(c) || c == ',' || c == ';'; }
bool is_line_terminator(char c) { return c == '\n' || c == '\r'; }

}  // namespace

std::string to_lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string format_number(double value) {
  const double magnitude = std::abs(value);
  const bool is_fixed = magnitude == 0 || (magnitude >= 1e-4 && magnitude < 1e16);
  return to_shortest(value, is_fixed ? std::chars_format::fixed : std::chars_format::scientific);
}

std::string format_number(float value) {
  // Converting through the shortest decimal keeps 0.1F from becoming 0.10000000149011612.
  return format_number(
      parse_number(to_shortest(value, std::chars_format::scientific)).value_or(value));
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* end = std::to_address(text.end());
  const auto result = std::from_chars(std::to_address(text.begin()), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string make_excerpt(std::string_view text) {
  constexpr std::size_t max_length = 60;
  std::string result(text.substr(0, max_length));
  std::ranges::replace_if(result, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return text.size() > max_length ? result + "..." : result;
}

Lines::Lines(std::string path, std::string_view text) : path_(std::move(path)), rest_(text) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("{} is not UTF-8 text: it is UTF-16, compressed or binary", path_);
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
}

bool Lines::next() {
  is_split_ = false;
  line_ = {};
  if (rest_.empty()) return false;
  line_ = {rest_.begin(), std::ranges::find_if(rest_, is_line_terminator)};
  rest_.remove_prefix(line_.size());
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  ++line_number_;
  return true;
}

bool Lines::next_nonblank(std::string_view comment_characters) {
  while (next()) {
    if (std::ranges::all_of(line_, is_word_separator)) continue;
    if (comment_characters.find(trim(line_).front()) == std::string_view::npos) return true;
  }
  return false;
}

const std::vector<std::string_view>& Lines::words() {
  if (std::exchange(is_split_, true)) return words_;
  words_.clear();
  for (std::string_view rest = line_;;) {
    rest = {std::ranges::find_if_not(rest, is_word_separator), rest.end()};
    if (rest.empty()) return words_;
    words_.emplace_back(rest.begin(), std::ranges::find_if(rest, is_word_separator));
    rest.remove_prefix(words_.back().size());
  }
}

std::string Lines::format_with_location(std::string_view message) const {
  return std::format("{}{}: {}", path_,
                     line_number_ > 0 ? std::format(", line {}", line_number_) : " is empty",
                     message);
}

double Lines::number(std::string_view word, std::string_view description) const {
  const std::optional<double> value = parse_number(word);
  if (!value) fail("{} is '{}', which is not a number", description, make_excerpt(word));
  return *value;
}

int Lines::integer(std::string_view word, std::string_view description, int low, int high) const {
  const double value = number(word, description);
  if (value != std::floor(value))
    fail("{} is {}, not a whole number", description, make_excerpt(word));
  if (value < low || value > high) {
    fail("{} is {}, outside the limits {} to {}", description, make_excerpt(word), low, high);
  }
  return static_cast<int>(value);
}

}  // namespace graft
