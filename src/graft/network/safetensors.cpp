#include "graft/network/safetensors.hpp"

#include <algorithm>
#include <bit>
#include <boost/crc.hpp>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <format>
#include <nlohmann/json.hpp>

#include "graft/base/buffer.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

constexpr std::size_t prefix_bytes = sizeof(std::uint64_t);
constexpr std::size_t max_header_bytes = 1U << 20U;

std::string compute_checksum(const TensorFile& file) {
  boost::crc_32_type crc;
  const auto add = [&](const std::string& text) {
    crc.process_bytes(text.c_str(), text.size() + 1);
  };
  for (const auto& [key, value] : file.metadata) {
    if (key == "checksum") continue;
    add(key);
    add(value);
  }
  for (const auto& [name, matrix] : file.tensors) {
    add(name);
    crc.process_bytes(matrix.values.data(), matrix.values.size() * sizeof(float));
  }
  return std::format("crc32:{:08x}", crc.checksum());
}

TensorFile::Matrix parse_matrix(const std::string& name, const nlohmann::json& entry,
                                std::string_view data, std::size_t& unassigned_bytes) {
  const auto [begin, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
  const auto [rows, columns] = entry.at("shape").get<std::pair<int, int>>();
  if (entry.at("dtype") != "F32" || rows < 1 || columns < 1 || begin > end ||
      end - begin != sizeof(float) * rows * columns) {
    throw InputError("tensor '{}' is not a matrix of 32-bit floats", make_excerpt(name));
  }
  if (end > data.size() || end - begin > unassigned_bytes)
    throw InputError("the file is cut short");
  unassigned_bytes -= end - begin;
  TensorFile::Matrix matrix{columns, std::vector<float>((end - begin) / sizeof(float))};
  std::memcpy(matrix.values.data(), &data[begin], end - begin);
  if (!std::ranges::all_of(matrix.values, [](float value) { return std::isfinite(value); })) {
    throw InputError("tensor '{}' holds a value that is not finite", make_excerpt(name));
  }
  return matrix;
}

}  // namespace

std::string TensorFile::bytes() const {
  // JSON holds only UTF-8, and the checksum must cover the text as it will be read back.
  const std::string sanitized =
      nlohmann::json(metadata).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  nlohmann::json header{{"__metadata__", nlohmann::json::parse(sanitized)}};
  header["__metadata__"]["checksum"] = compute_checksum({header["__metadata__"], tensors});
  std::string data;
  for (const auto& [name, matrix] : tensors) {
    const std::size_t begin = data.size();
    data.resize(begin + (matrix.values.size() * sizeof(float)));
    std::memcpy(&data[begin], matrix.values.data(), data.size() - begin);
    header[name] = {{"dtype", "F32"},
                    {"shape", {length(matrix.values) / matrix.columns, matrix.columns}},
                    {"data_offsets", {begin, data.size()}}};
  }
  std::string text = header.dump();
  text.append((prefix_bytes - (text.size() % prefix_bytes)) % prefix_bytes, ' ');
  std::string prefix(prefix_bytes, '\0');
  const std::uint64_t size = text.size();
  std::memcpy(prefix.data(), &size, prefix_bytes);
  return prefix + text + data;
}

TensorFile TensorFile::parse(std::string_view bytes) {
  if (bytes.size() <= prefix_bytes || bytes[prefix_bytes] != '{') {
    throw InputError("it is not a safetensors file");
  }
  std::uint64_t size = 0;
  std::memcpy(&size, bytes.data(), prefix_bytes);
  bytes.remove_prefix(prefix_bytes);
  if (size > max_header_bytes) throw InputError("its header is damaged: it claims {} bytes", size);
  if (size > bytes.size()) throw InputError("the file is cut short");

  TensorFile file;
  std::size_t unassigned_bytes = bytes.size() - size;
  try {
    const nlohmann::json header = nlohmann::json::parse(bytes.substr(0, size));
    for (const auto& [name, entry] : header.items()) {
      if (name == "__metadata__") {
        entry.get_to(file.metadata);
      } else {
        file.tensors[name] = parse_matrix(name, entry, bytes.substr(size), unassigned_bytes);
      }
    }
  } catch (const nlohmann::json::exception& error) {
    throw InputError("its header is damaged: {}", error.what());
  }
  if (unassigned_bytes > 0)
    throw InputError("it is damaged: {} bytes belong to no tensor", unassigned_bytes);
  if (file.text("checksum") != compute_checksum(file)) {
    throw InputError("it is damaged: the checksum does not match");
  }
  return file;
}

const std::string& TensorFile::text(const std::string& key) const {
  const auto found = metadata.find(key);
  if (found == metadata.end()) throw InputError("its metadata lacks '{}'", key);
  return found->second;
}

double TensorFile::number(const std::string& key) const {
  const std::optional<double> value = parse_number(text(key));
  if (!value) throw InputError("its '{}' is not a number", key);
  return *value;
}

const std::vector<float>& TensorFile::matrix(const std::string& name, int rows, int columns) const {
  const auto found = tensors.find(name);
  if (found == tensors.end()) throw InputError("it lacks the tensor '{}'", name);
  if (found->second.columns != columns || length(found->second.values) != rows * columns) {
    throw InputError("tensor '{}' is not {} by {}", name, rows, columns);
  }
  return found->second.values;
}

}  // namespace graft
