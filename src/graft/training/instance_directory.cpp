#include "graft/training/instance_directory.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <set>

#include "graft/base/file_backup.hpp"
#include "graft/base/files.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

namespace fs = std::filesystem;

enum class FileClass : std::uint8_t { instance, prose, other };

/// Whether the word is in the list, where each stands between spaces.
bool contains_word(std::string_view list, const std::string& word) {
  return list.contains(std::format(" {} ", word));
}

bool is_plain_text(const std::string& path) {
  return extension_of(path).empty() || extension_of(path) == "txt";
}

bool has_non_instance_name(const std::string& path) {
  constexpr std::string_view extensions =
      " md rst tex bib pdf html svg png jpg py sh ipynb log zip tar tgz tmp bak policy formula sol "
      "tour mzn ";
  constexpr std::string_view stems =
      " license licence copying notice notes authors changelog citation makefile ";
  const std::string stem = to_lower(fs::path(path).stem().string());
  return path.ends_with('~') || contains_word(extensions, extension_of(path)) ||
         (is_plain_text(path) && (stem.starts_with("readme") || contains_word(stems, stem)));
}

/// An index names the other files in most of its lines. Prose has few digits, and unlike a list of
/// edges between names it has lines of unequal lengths.
FileClass classify_content(const std::string& path, const std::set<std::string>& file_names) {
  constexpr std::size_t sample_bytes = 16'384;
  const std::string prefix = read_file_prefix(path, sample_bytes);
  if (prefix.empty() || to_lower(prefix).starts_with("<!doctype html")) return FileClass::other;
  if (prefix.contains('\0')) return FileClass::instance;  // Binary, or UTF-16.
  const auto names_a_file = [&](std::string_view word) {
    return word.contains('.') && file_names.contains(std::string(word));
  };
  const auto has_digit = [](std::string_view word) {
    return word.find_first_of("0123456789") != std::string_view::npos;
  };
  int row_count = 0;
  int index_row_count = 0;
  std::size_t word_count = 0;
  std::size_t number_count = 0;
  std::set<std::size_t> widths;
  for (Lines lines(path, prefix); lines.next_nonblank("#%"); ++row_count) {
    index_row_count += static_cast<int>(std::ranges::any_of(lines.words(), names_a_file));
    word_count += lines.words().size();
    number_count += std::ranges::count_if(lines.words(), has_digit);
    widths.insert(lines.words().size());
  }
  if (2 * index_row_count > row_count) return FileClass::other;
  const bool prose =
      is_plain_text(path) && 4 * number_count < word_count && (widths.size() > 1 || row_count < 3);
  return prose ? FileClass::prose : FileClass::instance;
}

}  // namespace

InstanceDirectory::InstanceDirectory(const Problem& problem, const std::string& directory) {
  if (!fs::is_directory(directory)) throw InputError("{} is not a directory", directory);
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
    const std::string name = entry.path().filename().string();
    if (!entry.is_regular_file() || name.starts_with('.') || !problem.reads(name)) continue;
    const FileKind kind = detect_file_kind(entry.path());
    if (kind == FileKind::other || kind == FileKind::minizinc) names.insert(name);
  }
  std::vector<FileClass> classes;
  for (const std::string& name : names) {
    const std::string path = fs::path(directory) / name;
    classes.push_back(has_non_instance_name(path) ? FileClass::other
                                                  : classify_content(path, names));
  }
  // Where most files look like prose, that is what this user's instances look like.
  const bool accepts_prose = std::ranges::count(classes, FileClass::prose) >
                             std::ranges::count(classes, FileClass::instance);
  auto file_class = classes.begin();
  for (const std::string& name : names) {
    if (*file_class == FileClass::instance || (*file_class == FileClass::prose && accepts_prose)) {
      instance_paths.push_back(fs::path(directory) / name);
    } else {
      ignored_names.push_back(name);
    }
    ++file_class;
  }
}

}  // namespace graft
