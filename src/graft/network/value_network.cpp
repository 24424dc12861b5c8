#include "graft/network/value_network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "graft/base/text.hpp"

namespace graft {

ValueNetwork ValueNetwork::make_untrained(std::vector<std::string> types, int round_count,
                                          Random& random) {
  ValueNetwork network{std::move(types), round_count, {}};
  for (int block = 0; const int row_count : network.list_block_rows()) {
    const double mean = block == gates ? 0.3 : 0;
    const double deviation = block == embeddings ? 0.3
                             : block < input
                                 ? 0.5
                                 : 0.6 / std::sqrt(std::max(row_count, block == input ? 1 : width));
    for (int i = 0; i < row_count * width; ++i)
      network.weights.push_back(static_cast<float>(mean + (deviation * random.normal())));
    ++block;
  }
  return network;
}

int ValueNetwork::find_type(std::string_view type) const {
  auto found = std::ranges::lower_bound(types, type, std::less<>());
  if (found == types.end() || *found != type) {
    const std::string_view kind = type.substr(0, type.find(':') + 1);
    found =
        std::ranges::find_if(types, [&](const std::string& own) { return own.starts_with(kind); });
  }
  return found == types.end() ? 0 : static_cast<int>(found - types.begin());
}

void ValueNetwork::write_to(TensorFile& file) const {
  file.metadata["values.types"] = join(types, "\n");
  file.metadata["values.rounds"] = std::to_string(round_count);
  file.tensors["values.weights"] = {width, weights};
}

std::optional<ValueNetwork> ValueNetwork::read_from(const TensorFile& file) {
  if (!file.metadata.contains("values.types")) return std::nullopt;
  constexpr int max_round_count = 64;
  ValueNetwork network;
  for (const auto type : std::views::split(file.text("values.types"), '\n'))
    network.types.emplace_back(type.begin(), type.end());
  const double round_count = file.number("values.rounds");
  if (network.types.empty() || !std::ranges::is_sorted(network.types) || round_count < 0 ||
      round_count > max_round_count)
    throw InputError("its value network has invalid types or rounds");
  network.round_count = static_cast<int>(round_count);
  const std::vector<int> rows = network.list_block_rows();
  network.weights = file.matrix("values.weights", std::reduce(rows.begin(), rows.end()), width);
  return network;
}

}  // namespace graft
