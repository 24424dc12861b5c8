#include "graft/base/file_backup.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <format>

#include "graft/base/error.hpp"
#include "graft/base/files.hpp"

namespace graft {

namespace fs = std::filesystem;

FileKind detect_file_kind(const std::string& path) {
  const std::string prefix = read_file_prefix(path, 256);
  if (prefix.empty()) return FileKind::other;
  // A safetensors file starts with the length of its header in eight bytes, and then with JSON.
  if (prefix.find(std::string_view("\0\0\0\0{", 5)) == 4) return FileKind::policy;
  // Every training log has the columns that `curves` reads, whichever others it has.
  const std::string header = prefix.substr(0, prefix.find('\n'));
  if (header.starts_with("seconds,") && header.contains(",validation"))
    return FileKind::training_log;
  if (header.starts_with("instance,brancher,status,")) return FileKind::results;
  const std::string extension = extension_of(path);
  return extension == "mzn" || extension == "dzn" ? FileKind::minizinc : FileKind::other;
}

void require_output_path(const std::string& path, FileKind kind,
                         const std::vector<std::string>& inputs) {
  if (fs::is_other(path)) return;
  const auto resolve = [](const std::string& name) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(name, ignored), ignored);
  };
  if (std::ranges::contains(inputs, resolve(path), resolve))
    throw InputError("writing {} would overwrite an input or another output of this command", path);
  require_writable(path);
  constexpr std::array descriptions{"", "a policy or checkpoint", "a training log",
                                    "the results of a comparison", "a MiniZinc model or its data"};
  const FileKind existing = detect_file_kind(path);
  if (existing == FileKind::other || existing == kind) return;
  throw InputError("writing {} would overwrite {}; choose another name, or remove that file first",
                   path, descriptions.at(static_cast<int>(existing)));
}

std::optional<std::string> back_up_file(const std::string& path,
                                        const std::vector<std::string>& suffixes) {
  const auto has_content = [](const std::string& name) {
    return fs::is_regular_file(name) && fs::file_size(name) > 0;
  };
  const auto is_in_use = [&](const std::string& name) {
    return std::ranges::any_of(suffixes,
                               [&](const auto& suffix) { return has_content(name + suffix); });
  };
  if (!is_in_use(path)) return std::nullopt;
  std::string backup = path + ".previous";
  int number = 1;
  while (is_in_use(std::format("{}-{}", backup, number))) ++number;
  for (const std::string& suffix : suffixes) {
    if (has_content(backup + suffix))
      fs::rename(backup + suffix, std::format("{}-{}{}", backup, number, suffix));
  }
  for (const std::string& suffix : suffixes) {
    if (has_content(path + suffix)) copy_file(path + suffix, backup + suffix);
  }
  return backup;
}

}  // namespace graft
