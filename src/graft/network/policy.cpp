#include "graft/network/policy.hpp"

#include <algorithm>
#include <format>
#include <sstream>

#include "graft/base/buffer.hpp"
#include "graft/base/error.hpp"
#include "graft/base/files.hpp"
#include "graft/base/text.hpp"
#include "graft/network/search_policy.hpp"

namespace graft {
namespace {

constexpr int format_version = 1;

std::vector<std::string> split_names(const std::string& joined, char separator = ',') {
  std::vector<std::string> names;
  std::istringstream input(joined);
  for (std::string name; std::getline(input, name, separator);) names.push_back(name);
  return names;
}

std::string join_names(const std::vector<std::string>& names) { return join(names, ","); }

int read_integer(const TensorFile& file, const std::string& key) {
  return static_cast<int>(std::clamp(file.number(key), -1e9, 1e9));
}

void require_same_encoding(const Schema& trained, const Schema& expected) {
  if (trained.name != expected.name) {
    throw InputError("the policy was trained for the encoding '{}', and this model uses '{}'",
                     make_excerpt(trained.name), expected.name);
  }
  if (trained.version != expected.version) {
    throw InputError(
        "the policy was trained for version {} of the encoding '{}', and this model uses version "
        "{}, whose features mean something else; train a new policy",
        trained.version, expected.name, expected.version);
  }
}

/// A caller can construct a Policy directly, so its declared sizes must be validated.
void require_declared_sizes(const Policy& policy) {
  const Shape& declared = policy.weights.shape;
  const Shape shape(policy.schema, declared.width, declared.rounds);
  if (length(policy.weights.values) != Layout(shape).total ||
      shape.node_features != declared.node_features ||
      shape.move_features != declared.move_features) {
    throw InputError("the policy's weights do not have the sizes that it states");
  }
}

/// Appends a row of weights for each `expected` column: the trained row of that name, or zeros.
void append_rows(const float* rows, int width, const std::vector<std::string>& trained,
                 const std::vector<std::string>& expected, std::vector<float>& values) {
  const int first = length(values);
  values.resize(first + (length(expected) * width));
  // Columns that share a name are matched in their order.
  std::vector<bool> matched(expected.size());
  for (int row = 0; row < length(trained); ++row) {
    int index = 0;
    while (index < length(expected) && (matched[index] || expected[index] != trained[row])) ++index;
    if (index == length(expected)) {
      throw InputError("the policy needs the feature '{}', and this model has only [{}]",
                       make_excerpt(trained[row]), join_names(expected));
    }
    matched[index] = true;
    std::copy_n(rows + (row * width), width, &values[first + (index * width)]);
  }
}

}  // namespace

std::string_view to_string(Objective objective) {
  return objective == Objective::quality ? "quality" : "proof";
}

Policy Policy::load(const std::string& path) { return parse(read_file(path), path); }

Policy Policy::parse(std::string_view bytes, std::string_view source) {
  try {
    return from_tensors(TensorFile::parse(bytes));
  } catch (const InputError& error) {
    throw InputError("cannot use the policy {}: {}", source, error.what());
  }
}

Policy Policy::from_tensors(const TensorFile& file) {
  if (read_integer(file, "format_version") != format_version) {
    throw InputError("it has format version {}, and this graft reads version {}",
                     make_excerpt(file.text("format_version")), format_version);
  }
  Policy policy;
  policy.schema = {file.text("encoding"), split_names(file.text("node_features")),
                   split_names(file.text("move_features"))};
  if (file.metadata.contains("encoding_version")) {
    policy.schema.version = read_integer(file, "encoding_version");
  }
  policy.objective = file.text("objective") == "proof" ? Objective::proof : Objective::quality;
  policy.command = file.text("command");
  const Shape shape(policy.schema, read_integer(file, "width"), read_integer(file, "rounds"));
  policy.weights.shape = shape;
  for (const WeightBlock& block : list_blocks(shape)) {
    const std::vector<float>& matrix = file.matrix(block.name, block.rows, shape.width);
    policy.weights.values.insert(policy.weights.values.end(), matrix.begin(), matrix.end());
  }
  policy.search = SearchPolicy::read_from(file);
  if (file.metadata.contains("traits")) {
    const std::vector<std::string> traits = split_names(file.text("traits"), '\n');
    policy.traits = {traits.begin(), traits.end()};
  }
  return policy;
}

TensorFile Policy::tensors() const {
  const Shape& shape = weights.shape;
  TensorFile file;
  file.metadata = {{"format_version", std::to_string(format_version)},
                   {"encoding", schema.name},
                   {"node_features", join_names(schema.node_features)},
                   {"move_features", join_names(schema.move_features)},
                   {"objective", std::string(to_string(objective))},
                   {"width", std::to_string(shape.width)},
                   {"rounds", std::to_string(shape.rounds)},
                   {"command", command}};
  // Saved comparisons identify a shipped policy by its bytes, which must not change for version 1.
  if (schema.version != 1) file.metadata["encoding_version"] = std::to_string(schema.version);
  for (const WeightBlock& block : list_blocks(shape)) {
    const auto first = weights.values.begin() + block.offset;
    file.tensors[block.name] = {shape.width, {first, first + (block.rows * shape.width)}};
  }
  if (search) search->write_to(file);
  if (!traits.empty()) file.metadata["traits"] = join(traits, "\n");
  return file;
}

void Policy::save(const std::string& path) const { write_file(path, tensors().bytes()); }

Policy Policy::adapt_to_schema(const Schema& expected) const {
  require_same_encoding(schema, expected);
  require_declared_sizes(*this);
  const int width = weights.shape.width;
  const Layout layout(weights.shape);
  const float* source_values = weights.values.data();
  const int input_bias = layout.input + (weights.shape.node_features * width);

  // Only the matrices `input` and `move` have a row for each column. The rest is copied.
  std::vector<float> values;
  append_rows(source_values + layout.input, width, schema.node_features, expected.node_features,
              values);
  values.insert(values.end(), source_values + input_bias, source_values + layout.move);
  append_rows(source_values + layout.move, width, schema.move_features, expected.move_features,
              values);
  values.insert(values.end(), source_values + layout.output, source_values + layout.total);

  Policy fitted = *this;
  fitted.schema = expected;
  fitted.weights = {Shape(expected, width, weights.shape.rounds), std::move(values)};
  return fitted;
}

std::string Policy::get_mismatch_warning(const Traits& model) const {
  // A space that fails while it is built has no traits.
  if (model.empty()) return "";
  std::vector<std::string> missing;
  std::ranges::set_difference(traits, model, std::back_inserter(missing));
  // Flattening leaves out some kinds of constraint on some data.
  const auto is_constraint = [](const std::string& trait) {
    return trait.starts_with("constraint ");
  };
  if (std::ranges::all_of(missing, is_constraint) && 3 * missing.size() <= traits.size()) return "";
  return std::format(
      "the policy was trained on another model, it seems: this one has no {}. The answers are "
      "right all the same, but the search may be slower than without the policy",
      make_excerpt(missing[0]));
}

void Policy::require_schema(const Schema& expected) const {
  require_same_encoding(schema, expected);
  if (schema != expected) {
    throw InputError("the policy was trained on the features [{}; {}], and this model has [{}; {}]",
                     join_names(schema.node_features), join_names(schema.move_features),
                     join_names(expected.node_features), join_names(expected.move_features));
  }
}

}  // namespace graft
