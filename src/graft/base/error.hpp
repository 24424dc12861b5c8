#pragma once

#include <format>
#include <stdexcept>
#include <utility>

namespace graft {

/// Invalid user input: an option, an instance file or a policy.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(std::format_string<Args...> format, Args&&... args)
      : std::runtime_error(std::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace graft
