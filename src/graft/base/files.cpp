#include "graft/base/files.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <format>
#include <fstream>
#include <functional>
#include <memory>
#include <system_error>

#include "graft/base/error.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

namespace fs = std::filesystem;

using GzipFile = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

bool has_gzip_extension(const fs::path& path) {
  return to_lower(path.extension().string()) == ".gz";
}

GzipFile open_for_reading(const std::string& path) {
  if (fs::is_directory(path)) throw InputError("{} is a directory, not a file", path);
  GzipFile file(gzopen(path.c_str(), "rbe"), &gzclose);
  if (file) return file;
  throw InputError("cannot read {}: {}", path, std::generic_category().message(errno));
}

void write_in_place(const std::string& path, std::string_view bytes, bool compress) {
  GzipFile file(gzopen(path.c_str(), compress ? "wbe" : "wbeT"), &gzclose);
  if (!file || gzfwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      gzclose(file.release()) != Z_OK) {
    throw std::system_error(errno, std::generic_category());
  }
}

/// Calls write() on a temporary file, and renames that to `path` once it is on the disk.
void replace_file(const std::string& path, const std::function<void(const std::string&)>& write) {
  std::string temporary;
  try {
    // A rename would replace a device or a pipe, such as /dev/stdout.
    if (fs::is_other(path)) return write(path);
    const fs::path target = fs::weakly_canonical(path);
    temporary = std::format("{}.{}.tmp", target.string(), getpid());
    write(temporary);
    const int descriptor = open(temporary.c_str(), O_RDONLY | O_CLOEXEC);
    const int sync_error = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
    if (descriptor >= 0) close(descriptor);
    if (sync_error != 0) throw std::system_error(sync_error, std::generic_category());
    if (fs::exists(target)) fs::permissions(temporary, fs::status(target).permissions());
    fs::rename(temporary, target);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    throw std::runtime_error(std::format("cannot write {}: {}", path, error.code().message()));
  }
}

}  // namespace

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const GzipFile file = open_for_reading(path);
  const auto require_within_limit = [&](std::size_t size) {
    if (size > max_bytes)
      throw InputError("{} holds more than the limit of {} MB", path, max_bytes >> 20U);
  };
  std::string bytes;
  if (fs::is_regular_file(path)) {
    require_within_limit(fs::file_size(path));
    bytes.reserve(fs::file_size(path));
  }
  std::array<char, 1 << 16> chunk{};
  while (const std::size_t count = gzfread(chunk.data(), 1, chunk.size(), file.get())) {
    require_within_limit(bytes.size() + count);
    bytes.append(chunk.data(), count);
  }
  int error = Z_OK;
  const char* message = gzerror(file.get(), &error);  // "PATH: reason"
  if (error != Z_OK) throw InputError("cannot read {}", message);
  return bytes;
}

std::string read_file_prefix(const std::string& path, std::size_t byte_count) {
  if (!fs::is_regular_file(path)) return "";
  std::string bytes(byte_count, '\0');
  bytes.resize(gzfread(bytes.data(), 1, byte_count, open_for_reading(path).get()));
  return bytes;
}

std::string extension_of(const std::string& path) {
  const fs::path name = has_gzip_extension(path) ? fs::path(path).stem() : fs::path(path);
  return name.has_extension() ? to_lower(name.extension().string().substr(1)) : "";
}

void write_file(const std::string& path, std::string_view bytes) {
  replace_file(path, [&](const std::string& output) {
    write_in_place(output, bytes, has_gzip_extension(path));
  });
}

void copy_file(const std::string& source, const std::string& target) {
  replace_file(target, [&](const std::string& output) {
    fs::copy_file(source, output, fs::copy_options::overwrite_existing);
  });
}

void require_writable(const std::string& path) {
  if (fs::is_directory(path)) throw InputError("cannot write {}: it is a directory", path);
  if (fs::is_other(path)) return;
  const std::string probe = std::format("{}.{}.tmp", path, getpid());
  if (!std::ofstream(probe))
    throw InputError("cannot write {}: {}", path, std::generic_category().message(errno));
  fs::remove(probe);
}

}  // namespace graft
