#include "graft/graph/formats/dot_lexer.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <format>

namespace graft::formats {
namespace {

bool is_identifier_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '.' || c >= 0x80;
}

}  // namespace

bool DotLexer::accept(std::string_view symbol) {
  if (!at_symbol(symbol)) return false;
  advance();
  return true;
}

void DotLexer::expect(std::string_view symbol) {
  if (!accept(symbol)) fail_expected(std::format("'{}'", symbol));
}

const std::string& DotLexer::read_identifier() {
  if (!at_identifier()) fail_expected("a name");
  identifier_.swap(text_);
  advance();
  return identifier_;
}

void DotLexer::fail(std::string_view cause) const {
  Lines lines = lines_;
  while (lines.next() && lines.rest().size() > remaining_.size()) {
  }
  lines.fail("{}", cause);
}

void DotLexer::fail_expected(std::string_view expected) const {
  fail(std::format("this is not valid DOT: expected {}, but {}", expected,
                   at_end() ? "the file ends" : std::format("found '{}'", make_excerpt(text_))));
}

void DotLexer::advance() {
  skip_whitespace();
  text_.clear();
  kind_ = Kind::identifier;
  if (remaining_.empty()) {
    kind_ = Kind::end;
  } else if (remaining_.starts_with("--") || remaining_.starts_with("->")) {
    kind_ = Kind::symbol;
    text_ += consume(2);
  } else if (remaining_[0] == '"') {
    scan_quoted();
  } else if (remaining_[0] == '<') {
    scan_html();
  } else if (is_identifier_character(remaining_[0]) || remaining_[0] == '-') {
    scan_word();
  } else {
    kind_ = Kind::symbol;
    text_ += consume(1);
  }
}

void DotLexer::skip_whitespace() {
  while (!remaining_.empty()) {
    if (static_cast<unsigned char>(remaining_[0]) <= ' ') {
      consume(1);
    } else if (remaining_[0] == '#' || remaining_.starts_with("//")) {
      consume(remaining_.find_first_of("\r\n"));
    } else if (remaining_.starts_with("/*")) {
      const std::size_t end = remaining_.find("*/", 2);
      if (end == std::string_view::npos) fail("a comment does not end");
      consume(end + 2);
    } else {
      return;
    }
  }
}

std::string_view DotLexer::consume(std::size_t size) {
  const std::string_view prefix = remaining_.substr(0, size);
  remaining_.remove_prefix(prefix.size());
  return prefix;
}

void DotLexer::scan_word() {
  static constexpr std::array<std::string_view, 6> keywords{"strict",   "graph", "digraph",
                                                            "subgraph", "node",  "edge"};
  text_ +=
      consume(std::find_if_not(remaining_.begin() + 1, remaining_.end(), is_identifier_character) -
              remaining_.begin());
  if (std::isalpha(static_cast<unsigned char>(text_[0])) == 0) {
    // Programs write exponents without quotes, though the grammar has none.
    const bool at_exponent = text_.back() == 'e' || text_.back() == 'E';
    if (at_exponent && remaining_.size() > 1 &&
        std::isdigit(static_cast<unsigned char>(remaining_[1])) &&
        (remaining_[0] == '-' || remaining_[0] == '+')) {
      text_ += consume(remaining_.find_first_not_of("0123456789", 1));
    }
    if (text_ == "-") kind_ = Kind::symbol;
  } else if (const std::string word = to_lower(text_); std::ranges::count(keywords, word) > 0) {
    kind_ = Kind::symbol;
    text_ = word;
  }
}

void DotLexer::scan_quoted() {
  for (bool concatenated = true; concatenated;) {
    if (!remaining_.starts_with('"')) fail("a '+' must join two quoted names");
    std::size_t index = 1;
    for (; index < remaining_.size() && remaining_[index] != '"'; ++index) {
      const std::string_view suffix = remaining_.substr(index);
      if (suffix.starts_with("\\\r\n")) {
        index += 2;
      } else if (suffix.starts_with("\\\n") || suffix.starts_with("\\\r")) {
        ++index;
      } else {
        if (suffix.starts_with("\\\\")) text_ += remaining_[index++];
        if (suffix.starts_with("\\\"")) ++index;
        text_ += remaining_[index];
      }
    }
    if (index == remaining_.size()) fail("a quoted name does not end");
    consume(index + 1);
    skip_whitespace();
    concatenated = remaining_.starts_with('+');
    if (concatenated) consume(1);
    skip_whitespace();
  }
}

void DotLexer::scan_html() {
  std::size_t size = 1;
  for (int depth = 1; depth > 0; ++size) {
    if (size == remaining_.size()) fail("a name in angle brackets does not end");
    depth += static_cast<int>(remaining_[size] == '<') - static_cast<int>(remaining_[size] == '>');
  }
  text_ += consume(size).substr(1, size - 2);
}

}  // namespace graft::formats
