#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace graft {

/// The content of a safetensors file with two-dimensional 32-bit floats. The format holds data
/// only, so loading an untrusted file executes no code.
struct TensorFile {
  struct Matrix {
    int columns = 0;
    std::vector<float> values;
  };

  std::map<std::string, std::string> metadata;
  std::map<std::string, Matrix> tensors;

  /// Adds a "checksum" to the metadata, over the tensors and the rest of the metadata.
  std::string bytes() const;
  /// Throws InputError, with the reason, unless the file is intact and every value is finite.
  static TensorFile parse(std::string_view bytes);

  /// Throw InputError if the entry is missing or of another kind or size.
  const std::string& text(const std::string& key) const;
  double number(const std::string& key) const;
  const std::vector<float>& matrix(const std::string& name, int rows, int columns) const;
};

}  // namespace graft
