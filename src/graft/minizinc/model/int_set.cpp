#include "graft/minizinc/model/int_set.hpp"

#include <algorithm>

namespace graft::flatzinc {

IntSet::IntSet(std::vector<Interval> ranges) {
  std::ranges::sort(ranges, {}, &Interval::min);
  for (const Interval& range : ranges) {
    if (range.min > range.max) continue;
    if (ranges_.empty() || range.min > ranges_.back().max + 1) ranges_.push_back(range);
    ranges_.back().max = std::max(ranges_.back().max, range.max);
  }
}

Interval IntSet::get_hull() const {
  return empty() ? Interval{1, 0} : Interval{ranges_.front().min, ranges_.back().max};
}

std::int64_t IntSet::count_elements() const {
  std::int64_t count = 0;
  for (const auto& [min, max] : ranges_) count += max - min + 1;
  return count;
}

std::vector<std::int64_t> IntSet::list_elements() const {
  std::vector<std::int64_t> elements;
  for (const auto& [min, max] : ranges_) {
    for (std::int64_t element = min; element <= max; ++element) elements.push_back(element);
  }
  return elements;
}

bool IntSet::contains(std::int64_t value) const {
  const auto range = std::ranges::lower_bound(ranges_, value, {}, &Interval::max);
  return range != ranges_.end() && range->min <= value;
}

IntSet IntSet::operator|(const IntSet& other) const {
  std::vector<Interval> ranges = ranges_;
  ranges.append_range(other.ranges_);
  return IntSet(std::move(ranges));
}

IntSet IntSet::operator-(const IntSet& other) const {
  std::vector<Interval> remainder;
  for (auto [min, max] : ranges_) {
    auto removed = std::ranges::lower_bound(other.ranges_, min, {}, &Interval::max);
    for (; removed != other.ranges_.end() && removed->min <= max; ++removed) {
      remainder.push_back({min, removed->min - 1});
      min = removed->max + 1;
    }
    remainder.push_back({min, max});
  }
  return IntSet(std::move(remainder));
}

bool IntSet::operator<(const IntSet& other) const {
  const IntSet difference = *this ^ other;
  if (difference.empty()) return false;
  // The lists agree below `first`. The one without it is smaller only if it ends there.
  const std::int64_t first = difference.get_hull().min;
  const auto continues = [&](const IntSet& set) {
    return !set.empty() && set.get_hull().max > first;
  };
  return contains(first) ? continues(other) : !continues(*this);
}

}  // namespace graft::flatzinc
