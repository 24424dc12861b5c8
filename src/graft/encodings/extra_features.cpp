#include "graft/brancher/checks.hpp"
#include "graft/encodings/stock.hpp"

namespace graft {

Encoding with_move_features(Encoding encoding, const std::vector<std::string>& names,
                            MoveFeatures compute) {
  const Schema old_schema = encoding.schema;
  const int old_width = length(encoding.schema.move_features);
  encoding.schema.move_features.insert(encoding.schema.move_features.end(), names.begin(),
                                       names.end());
  const int width = length(encoding.schema.move_features);
  encoding.encode = [=, encode = std::move(encoding.encode), compute = std::move(compute)](
                        const Node& node, Residual& residual) {
    encode(node, residual);
    check_residual(residual, old_schema, node.x);
    thread_local Buffer<float> old;
    thread_local std::vector<float> added;
    added.assign(residual.moves.size() * (width - old_width), 0);
    compute(node, residual.moves, added);
    old.swap(residual.move_features);
    residual.move_features.resize(residual.moves.size() * width);
    auto to = residual.move_features.begin();
    for (int m = 0; m < length(residual.moves); ++m) {
      to = std::copy_n(old.begin() + (m * old_width), old_width, to);
      to = std::copy_n(added.begin() + (m * (width - old_width)), width - old_width, to);
    }
  };
  encoding.approximate = {};
  return encoding;
}

}  // namespace graft
