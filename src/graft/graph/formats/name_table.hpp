#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graft/base/buffer.hpp"

namespace graft {

/// Interns names as indices in order of first appearance. Reading a large edge list is bound by
/// cache misses, and this open-addressing table takes a third of the time of std::unordered_map.
class NameTable {
 public:
  explicit NameTable(std::vector<std::string>& names) : names_(names) {}

  int number(std::string_view name) {
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
    Slot& slot = find_slot(hash, [&](const Slot& candidate) {
      return candidate.hash == hash && names_[candidate.index] == name;
    });
    if (slot.index >= 0) return slot.index;
    slot = {hash, length(names_)};
    names_.emplace_back(name);
    if (2 * names_.size() > slots_.size()) rehash();
    return length(names_) - 1;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    int index = -1;
  };

  template <class Predicate>
  Slot& find_slot(std::uint32_t position, Predicate predicate) {
    for (;; ++position) {
      Slot& slot = slots_[position & (slots_.size() - 1)];
      if (slot.index < 0 || predicate(slot)) return slot;
    }
  }

  void rehash() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.index >= 0) find_slot(slot.hash, [](const Slot& /*slot*/) { return false; }) = slot;
    }
  }

  std::vector<std::string>& names_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace graft
