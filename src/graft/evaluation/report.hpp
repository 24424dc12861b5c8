#pragma once

#include "graft/evaluation/evaluator.hpp"

namespace graft {

/// Renders a comparison as an HTML page. `settings` is TrialFile::settings.
std::string render_comparison_report(const Evaluator& evaluator, std::string_view settings);

}  // namespace graft
