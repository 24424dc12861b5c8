#pragma once

// A policy that was trained on a family with few distinct instances lists their fingerprints in its
// file, so that a comparison on that family can leave them out.

#include <set>
#include <string>

#include "graft/network/safetensors.hpp"

namespace graft {

void record_seen_instances(TensorFile& policy, const std::set<std::string>& fingerprints);
std::set<std::string> read_seen_instances(const TensorFile& policy);

}  // namespace graft
