#pragma once

#include <string>
#include <vector>

namespace graft {

/// The trainer's logs as an HTML page. A path is a log, or the policy that it belongs to.
std::string render_training_report(const std::vector<std::string>& paths);

}  // namespace graft
