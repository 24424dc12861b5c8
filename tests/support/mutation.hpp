#pragma once

#include "support/hostile.hpp"
#include "support/support.hpp"

namespace graft::test {

/// The text with a few pieces cut, repeated, flipped, or replaced by words that readers trip on.
inline std::string mutate_text(std::string text, Random& random) {
  static const std::vector<std::string> words{
      "0",   "-1",  "1e308", "-1e308", "1e-320", "2147483648", "99999999999999999999",
      "0.1", "nan", "\n",    " ",      ",",      ";",          "\"",
      "#",   "\t",  "\xff",  "3",      "1e9",    "-"};
  for (int edits = random.draw_integer(1, 3); edits > 0 && !text.empty(); --edits) {
    const int at = random.draw_index(length(text));
    const int span = random.draw_integer(0, 3);
    switch (random.draw_index(5)) {
      case 0:
        text.erase(at, random.draw_bernoulli(0.2) ? std::string::npos : span);
        break;
      case 1:
        text.insert(at, text.substr(random.draw_index(length(text)), 4 * span));
        break;
      case 2:
        text[at] = static_cast<char>(text[at] ^ (1 << random.draw_index(8)));
        break;
      default:
        text.replace(at, span / 2, random.draw_element(words));
    }
  }
  return text;
}

/// The target must accept its sample, and accept or refuse any damaged copy of it.
inline void check_survives(const Target& target, int copies) {
  INFO(target.name);
  CHECK_NOTHROW(target.feed(target.sample));
  Random random(1, Stream::test);
  int refused = 0;
  for (int copy = 0; copy < copies; ++copy) {
    const std::string input = mutate_text(target.sample, random);
    try {
      target.feed(input);
    } catch (const InputError&) {
      ++refused;
    } catch (const std::exception& error) {
      FAIL_CHECK(error.what(), " on: ", input);
    }
  }
  CHECK(refused > 0);
}

}  // namespace graft::test
