#pragma once

// Protects existing files from the outputs of a command.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace graft {

/// The files that are expensive to recreate, and all others.
enum class FileKind : std::uint8_t {
  other,
  policy,  ///< Or a checkpoint.
  training_log,
  results,  ///< The output of `compare --csv`.
  minizinc,
};

/// Detects the kind from the content, or for MiniZinc from the name. A missing file is `other`.
FileKind detect_file_kind(const std::string& path);

/// Throws InputError unless `path` is writable, is none of `inputs`, and does not hold a protected
/// file of another kind than `kind`.
void require_output_path(const std::string& path, FileKind kind,
                         const std::vector<std::string>& inputs = {});

/// Copies each PATH + suffix to PATH.previous + suffix, and returns PATH.previous; none if there is
/// nothing to copy. An existing backup is renamed to the first free PATH.previous-N.
std::optional<std::string> back_up_file(const std::string& path,
                                        const std::vector<std::string>& suffixes = {""});

}  // namespace graft
