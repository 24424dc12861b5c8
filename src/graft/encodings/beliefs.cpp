#include "graft/encodings/beliefs.hpp"

#include <cmath>

namespace graft {

void SideBeliefs::compute(const Graph& graph, const Domains& x) {
  // On a large graph, reading a neighbour's domain for every arc would mostly miss the cache.
  spins_.resize(x.size());
  for (int v = 0; v < x.size(); ++v) spins_[v] = static_cast<std::int8_t>(1 - x.min(v) - x.max(v));
  open.select(graph, [&](int v) { return spins_[v] == 0; });
  open.find_reverse_arcs(reverse_);
  bias.resize(open.size());
  double squares = 0;
  for (int i = 0; i < open.size(); ++i) {
    const int v = open.vertices[i];
    double sum = 0;
    double own_squares = 0;
    for (int arc = graph.first_arc(v); arc < graph.first_arc(v + 1); ++arc) {
      const double weight = graph.weight(arc);
      sum += weight * spins_[graph.target(arc)];
      own_squares += weight * weight;
    }
    bias[i] = static_cast<float>(sum);
    squares += std::sqrt(own_squares);
  }
  const auto inverse_unit = static_cast<float>(squares > 0 ? open.size() / squares : 1);
  for (float& value : bias) value *= inverse_unit;
  couplings.resize(open.arcs.size());
  for (int arc = 0; arc < length(couplings); ++arc) {
    couplings[arc] = -inverse_unit * static_cast<float>(graph.weight(open.arcs[arc]));
  }

  messages_.assign(couplings.size(), 0);
  belief.resize(open.size());
  constexpr int sweeps = 4;
  for (int i = 0; i < sweeps; ++i) {
    sweep(0.8F - (0.05F * static_cast<float>(i)));
    if (i == 0) early = belief;
  }
}

void SideBeliefs::sweep(float temperature) {
  const float softness = temperature * temperature;
  for (int v = 0; v < open.size(); ++v) {
    const int end = open.offsets[v + 1];
    float field = bias[v];
    for (int arc = open.offsets[v]; arc < end; ++arc) field += messages_[arc];
    belief[v] = field;
    // The message is the cavity field, softly capped at the coupling.
    for (int arc = open.offsets[v]; arc < end; ++arc) {
      const float cavity = field - messages_[arc];
      const float coupling = couplings[arc];
      messages_[reverse_[arc]] =
          coupling * cavity / std::sqrt((cavity * cavity) + (coupling * coupling) + softness);
    }
  }
}

}  // namespace graft
