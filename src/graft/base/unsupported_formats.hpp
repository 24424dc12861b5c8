#pragma once

#include <string>
#include <string_view>

namespace graft {

/// Throws InputError if the file's extension or signature belongs to a well-known format that
/// graft does not read. The message names that format and ends with the `advice`.
void reject_unsupported_format(const std::string& path, std::string_view text,
                               std::string_view advice);

}  // namespace graft
