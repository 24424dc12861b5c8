#pragma once

#include <format>
#include <string_view>

#include "graft/base/error.hpp"
#include "graft/minizinc/model/flat_model.hpp"

namespace graft::flatzinc {

/// A cursor over the tokens of FlatZinc.
class Lexer {
 public:
  enum class Kind : std::uint8_t { identifier, integer, real, string, punctuation, end };

  /// `model` supplies the text and the source, and must outlive the lexer.
  explicit Lexer(const FlatModel& model)
      : model_(model), token_(std::string_view(model.text).substr(0, 0)) {
    advance();
  }

  Kind kind() const { return kind_; }
  std::string_view token() const { return token_; }
  /// Returns the current token, and moves to the next.
  std::string_view advance();
  /// Advances if the current token is `expected`.
  bool accept(std::string_view expected) { return token_ == expected && !advance().empty(); }
  void expect(std::string_view expected) {
    if (!accept(expected)) fail_expecting(std::format("'{}'", expected));
  }
  std::string_view read_identifier();
  /// Saturates at ±Interval::infinity.
  std::int64_t read_integer();
  /// Accepts an integer too, and saturates at the largest finite double.
  double read_real();

  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void fail_expecting(std::string_view expected) const;

 private:
  const FlatModel& model_;
  std::string_view token_;
  Kind kind_ = Kind::end;
};

}  // namespace graft::flatzinc
