#pragma once

#include <string>
#include <string_view>

namespace graft {

/// A CRC-64 as 16 hexadecimal digits, identical on every platform. It is not cryptographic.
std::string compute_crc64(std::string_view bytes);

/// A hash that identifies duplicate instances; "" for an empty `text`. For a DIMACS or Gset graph
/// of up to 4 MB it is invariant under vertex renumbering, except for rare, highly regular graphs.
std::string compute_fingerprint(std::string_view text);

}  // namespace graft
