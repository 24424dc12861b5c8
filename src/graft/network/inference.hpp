#pragma once

#include "graft/network/residual.hpp"
#include "graft/network/weights.hpp"

namespace graft {

/// Q for each move of the residual; lower is better. Runs the widest SIMD code that this processor
/// has. Scratch space is per thread and kept, so calls do not allocate.
void evaluate(const Weights& weights, const Residual& residual, Buffer<float>& q);

/// The same, and returns the final embeddings: a row for each node.
std::vector<float> embed_nodes(const Weights& weights, const Residual& residual, Buffer<float>& q);

/// What the head needs of some nodes' embeddings, to score other moves on them later.
struct HeadInputs {
  struct RowRequest {
    int node;
    int row;
  };
  Buffer<RowRequest> requests;  ///< The nodes of the residual, each with the row that it fills.
  std::vector<float> rows;      ///< Of the network's width. Other rows keep what they hold.
};

/// Like evaluate(), and fills the requested rows.
void evaluate(const Weights& weights, const Residual& residual, Buffer<float>& q,
              HeadInputs& inputs);

/// Q by the head alone. It reads only the residual's moves and their features, and takes a move's
/// node as a row index.
void evaluate_head(const Weights& weights, const Residual& residual, const HeadInputs& inputs,
                   Buffer<float>& q);

}  // namespace graft
