#include "graft/network/seen_instances.hpp"

#include <iterator>
#include <sstream>

#include "graft/base/text.hpp"

namespace graft {
namespace {

constexpr const char* seen_key = "seen_instances";

}  // namespace

void record_seen_instances(TensorFile& policy, const std::set<std::string>& fingerprints) {
  if (fingerprints.empty()) return;
  policy.metadata[seen_key] = join(fingerprints, " ");
}

std::set<std::string> read_seen_instances(const TensorFile& policy) {
  if (!policy.metadata.contains(seen_key)) return {};
  std::istringstream words(policy.text(seen_key));
  return {std::istream_iterator<std::string>(words), std::istream_iterator<std::string>()};
}

}  // namespace graft
