#pragma once

#include <algorithm>
#include <vector>

#include "graft/base/buffer.hpp"

namespace graft {

/// A priority queue of the items 0 to size - 1 with small integer keys, for linear-time greedy
/// algorithms. Items with equal keys are popped in LIFO order.
class BucketQueue {
 public:
  explicit BucketQueue(int size) : keys_(size, absent) {}

  bool contains(int item) const { return keys_[item] != absent; }
  int key(int item) const { return keys_[item]; }

  /// Adds the item, or changes its key. Keys are not negative.
  void set(int item, int key) {
    if (keys_[item] == key) return;
    keys_[item] = key;
    if (key >= length(buckets_)) buckets_.resize(key + 1);
    buckets_[key].push_back(item);
    min_key_ = std::min(min_key_, key);
  }
  void remove(int item) { keys_[item] = absent; }

  /// Removes and returns an item with the minimum key, or returns -1 if there is none.
  int pop() {
    for (; min_key_ < length(buckets_); ++min_key_) {
      for (std::vector<int>& bucket = buckets_[min_key_]; !bucket.empty();) {
        const int item = bucket.back();
        bucket.pop_back();
        if (keys_[item] != min_key_) continue;  // A stale entry.
        remove(item);
        return item;
      }
    }
    return -1;
  }

 private:
  static constexpr int absent = -1;

  std::vector<int> keys_;
  std::vector<std::vector<int>> buckets_;
  int min_key_ = 0;
};

}  // namespace graft
