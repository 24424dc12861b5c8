#pragma once

// Matching of column titles and attribute names. A title matches as a whole, never by a prefix.

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace graft {

using Titles = std::span<const std::string_view>;
using TitleKeys = std::initializer_list<std::string_view>;

/// The lower-case words of `title`, without a unit in brackets. "pickupLat (deg)" has two.
std::vector<std::string> split_title(std::string_view title);

/// Whether `title` equals one of `keys`, apart from letter case, punctuation, a unit in brackets
/// and affixes such as "node" and "id". "FromNodeId" matches "from", and "id" matches "".
bool matches_title(std::string_view title, TitleKeys keys);

/// The indices of the `titles` that match the first of `keys` that has a match.
std::vector<int> find_columns(Titles titles, TitleKeys keys);

/// Whether `titles` are 0, 1, 2 and so on, which pandas gives to unnamed columns.
bool are_default_titles(Titles titles);

}  // namespace graft
