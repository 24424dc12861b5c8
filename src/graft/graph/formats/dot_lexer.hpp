#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "graft/base/text.hpp"

namespace graft::formats {

/// A lexer for DOT. Its errors name the file and the line.
class DotLexer {
 public:
  explicit DotLexer(const Lines& lines) : lines_(lines), remaining_(lines.rest()) { advance(); }

  bool at_end() const { return kind_ == Kind::end; }
  bool at_identifier() const { return kind_ == Kind::identifier; }
  /// Whether the token is this punctuation or, in any letter case, this keyword.
  bool at_symbol(std::string_view symbol) const { return kind_ == Kind::symbol && text_ == symbol; }
  bool accept(std::string_view symbol);
  void expect(std::string_view symbol);
  /// Consumes an identifier and removes its quotes. The result is valid until the next call.
  const std::string& read_identifier();

  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_expected(std::string_view expected) const;

 private:
  enum class Kind : std::uint8_t { end, symbol, identifier };

  void advance();
  void skip_whitespace();
  std::string_view consume(std::size_t size);
  void scan_word();
  void scan_quoted();
  void scan_html();

  const Lines& lines_;
  std::string_view remaining_;
  Kind kind_ = Kind::end;
  std::string text_;
  std::string identifier_;
};

}  // namespace graft::formats
