#include "graft/minizinc/policy_paths.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include "graft/base/files.hpp"

namespace graft::flatzinc {
namespace {

using Words = std::vector<std::string>;

Words command_line_with_model() {
  Words words;
  for (const pid_t process : {getpid(), getppid()}) {
    words.clear();
    std::ifstream file("/proc/" + std::to_string(process) + "/cmdline");
    for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
    const auto is_model = [](const std::string& word) { return extension_of(word) == "mzn"; };
    if (std::ranges::any_of(words, is_model)) break;
  }
  return words;
}

/// Adds where `path` leads from the folder of each file with that extension.
void add_beside(const Words& words, std::string_view extension, const std::string& path,
                Words& places) {
  for (const std::string& word : words) {
    if (extension_of(word) == extension)
      places.push_back(std::filesystem::path(word).parent_path() / path);
  }
}

std::string first_existing(const Words& places, const std::string& otherwise) {
  std::error_code ignored;
  const auto found = std::ranges::find_if(
      places, [&](const std::string& place) { return std::filesystem::exists(place, ignored); });
  return found != places.end() ? *found : otherwise;
}

}  // namespace

std::string resolve_annotation_policy_path(const std::string& path) {
  const Words words = command_line_with_model();
  Words places;
  for (const char* extension : {"mzn", "mpc"}) add_beside(words, extension, path, places);
  return first_existing(places, path);
}

std::string resolve_option_policy_path(const std::string& path) {
  const Words words = command_line_with_model();
  Words places;
  if (std::ranges::count(words, path) == 0) add_beside(words, "mpc", path, places);
  places.push_back(path);
  add_beside(words, "mzn", path, places);
  return first_existing(places, path);
}

}  // namespace graft::flatzinc
