#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "graft/base/error.hpp"
#include "graft/base/files.hpp"

namespace graft::test {

/// A folder that is removed with all its files.
class TemporaryDirectory {
 public:
  TemporaryDirectory() : path_(std::filesystem::temp_directory_path() / "graft-test-XXXXXX") {
    REQUIRE(mkdtemp(path_.data()) != nullptr);
  }
  ~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  /// Writes a file, and returns its path.
  std::string file(const std::string& name, std::string_view content) const {
    write_file(*this / name, content);
    return *this / name;
  }

 private:
  std::string path_;
};

/// Checks that the action throws an InputError that says `part`.
template <class Action>
void check_refused(const Action& action, const std::string& part) {
  std::string message = "(accepted)";
  try {
    action();
  } catch (const InputError& error) {
    message = error.what();
  }
  CHECK_MESSAGE(message.find(part) != std::string::npos, "'", message, "' lacks '", part, "'");
}

}  // namespace graft::test
