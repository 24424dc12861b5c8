#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace graft {

/// The default limit on the size of an input file, after decompression.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;

/// Returns the content of a plain or gzip file. Throws InputError if it exceeds `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes = max_file_bytes);

/// Returns up to `byte_count` bytes of that content; "" if the path is not a regular file.
std::string read_file_prefix(const std::string& path, std::size_t byte_count);

/// The file's extension in lower case, without the dot and ignoring ".gz".
std::string extension_of(const std::string& path);

/// Replaces the file atomically: a crash or a full disk leaves the old content in place. The
/// content is compressed if the name ends in ".gz".
void write_file(const std::string& path, std::string_view bytes);

/// Replaces `target` atomically by an exact copy of `source`.
void copy_file(const std::string& source, const std::string& target);

/// Throws InputError unless write_file() may create the file, so long work can be refused early.
void require_writable(const std::string& path);

}  // namespace graft
