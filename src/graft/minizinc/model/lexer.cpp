#include "graft/minizinc/model/lexer.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "graft/base/text.hpp"

namespace graft::flatzinc {
namespace {

// The scanners rely on the terminating NUL of std::string.

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_identifier_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
}

const char* skip_while(const char* cursor, bool (*matches)(char)) {
  while (matches(*cursor)) ++cursor;
  return cursor;
}

const char* skip_whitespace_and_comments(const char* cursor) {
  while (true) {
    cursor = skip_while(cursor, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
    if (*cursor != '%') return cursor;
    cursor = skip_while(cursor, [](char c) { return c != '\n' && c != '\0'; });
  }
}

/// Skips the fraction and the exponent of a number, if it has them.
const char* skip_float_suffix(const char* cursor) {
  if (cursor[0] == '.' && is_digit(cursor[1])) cursor = skip_while(cursor + 1, is_digit);
  if (cursor[0] != 'e' && cursor[0] != 'E') return cursor;
  const char* digits = cursor + (cursor[1] == '+' || cursor[1] == '-' ? 2 : 1);
  return is_digit(*digits) ? skip_while(digits, is_digit) : cursor;
}

}  // namespace

std::string_view Lexer::advance() {
  const char* start = skip_whitespace_and_comments(token_.data() + token_.size());
  const char* end = start + 1;
  if (start == model_.text.data() + model_.text.size()) {
    kind_ = Kind::end;
    end = start;
  } else if (is_digit(start[0]) || (start[0] == '-' && is_digit(start[1]))) {
    const char* integer_end = skip_while(end, is_digit);
    end = skip_float_suffix(integer_end);
    kind_ = end == integer_end ? Kind::integer : Kind::real;
    end = skip_while(end, is_identifier_character);  // The digits after 0x or 0o.
  } else if (is_identifier_character(start[0])) {
    kind_ = Kind::identifier;
    end = skip_while(end, is_identifier_character);
  } else if (start[0] == '"') {
    kind_ = Kind::string;
    for (; *end != '"'; end += end[0] == '\\' && end[1] != '\0' ? 2 : 1) {
      if (*end == '\0') fail("a string has no closing quote");
    }
    ++end;
  } else {
    kind_ = Kind::punctuation;
    if ((start[0] == ':' || start[0] == '.') && start[1] == start[0]) ++end;
  }
  return std::exchange(token_, {start, end});
}

std::string_view Lexer::read_identifier() {
  if (kind_ != Kind::identifier) fail_expecting("an identifier");
  return advance();
}

std::int64_t Lexer::read_integer() {
  if (kind_ != Kind::integer) fail_expecting("an integer");
  const bool negative = token_.starts_with('-');
  std::string_view digits = token_.substr(negative ? 1 : 0);
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0o") ? 8 : 10;
  if (base != 10) digits.remove_prefix(2);
  std::int64_t magnitude = Interval::infinity;  // from_chars leaves it on overflow.
  const char* end = digits.data() + digits.size();
  if (digits.empty() ||
      std::from_chars(std::to_address(digits.begin()), end, magnitude, base).ptr != end)
    fail_expecting("an integer");
  advance();
  return std::min(magnitude, Interval::infinity) * (negative ? -1 : 1);
}

double Lexer::read_real() {
  if (kind_ == Kind::integer) return static_cast<double>(read_integer());
  char* end = nullptr;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `end` is compared below.
  const double value = std::strtod(token_.data(), &end);
  if (kind_ != Kind::real || end != token_.data() + token_.size()) fail_expecting("a number");
  advance();
  constexpr double largest = std::numeric_limits<double>::max();
  return std::clamp(value, -largest, largest);
}

void Lexer::fail(std::string_view message) const {
  const std::string_view before(model_.text.data(), std::to_address(token_.begin()));
  throw InputError("{}, line {}: {}", model_.source, 1 + std::ranges::count(before, '\n'), message);
}

void Lexer::fail_expecting(std::string_view expected) const {
  fail(std::format("syntax error: expected {}, found {}", expected,
                   kind_ == Kind::end ? "the end of the file" : "'" + make_excerpt(token_) + "'"));
}

}  // namespace graft::flatzinc
