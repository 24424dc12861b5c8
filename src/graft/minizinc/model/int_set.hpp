#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

namespace graft::flatzinc {

/// A closed range of integers.
struct Interval {
  /// As an outer bound, this value means "unbounded". Larger literals saturate at it.
  static constexpr std::int64_t infinity = std::int64_t{1} << 62U;

  bool operator==(const Interval&) const = default;

  std::int64_t min = -infinity;
  std::int64_t max = infinity;
};

/// A set of 64-bit integers, stored as sorted maximal ranges.
class IntSet {
 public:
  IntSet() = default;
  explicit IntSet(Interval range) : IntSet(std::vector{range}) {}
  /// `ranges` may be unsorted, empty or overlapping.
  explicit IntSet(std::vector<Interval> ranges);

  std::span<const Interval> ranges() const { return ranges_; }
  bool empty() const { return ranges_.empty(); }
  /// The smallest range that contains the set; {1, 0} for the empty set.
  Interval get_hull() const;
  std::int64_t count_elements() const;
  std::vector<std::int64_t> list_elements() const;
  bool contains(std::int64_t value) const;

  bool operator==(const IntSet&) const = default;
  IntSet operator|(const IntSet& other) const;
  IntSet operator&(const IntSet& other) const { return *this - (*this - other); }
  IntSet operator-(const IntSet& other) const;
  IntSet operator^(const IntSet& other) const { return (*this - other) | (other - *this); }
  /// FlatZinc's order: lexicographic on the sorted lists of elements.
  bool operator<(const IntSet& other) const;

 private:
  std::vector<Interval> ranges_;
};

}  // namespace graft::flatzinc
