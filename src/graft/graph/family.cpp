#include "graft/graph/family.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "graft/base/text.hpp"

namespace graft {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
  }
  return parts;
}

}  // namespace

Family::Family(std::string_view text, Random& random)
    : text_(to_lower(random.draw_element(split(text, '+')))), random_(&random) {
  const std::size_t colon = text_.find(':');
  kind_ = trim(text_.substr(0, colon));
  if (colon == std::string::npos) return;
  for (const std::string_view parameter : split(std::string_view(text_).substr(colon + 1), ',')) {
    const std::vector<std::string_view> name_and_value = split(parameter, '=');
    const std::vector<std::string_view> bounds = parse_number(name_and_value.back())
                                                     ? std::vector{name_and_value.back()}
                                                     : split(name_and_value.back(), '-');
    const std::optional<double> low = parse_number(bounds.front());
    const std::optional<double> high = parse_number(bounds.back());
    if (name_and_value.size() != 2 || bounds.size() > 2 || !low || !high || *low > *high) {
      throw InputError("family '{}': write '{}' as name=number or name=low-high", text_, parameter);
    }
    ranges_[std::string(name_and_value.front())] = {*low, *high};
  }
}

void Family::allow(const std::vector<std::string_view>& names) const {
  for (const auto& [name, range] : ranges_) {
    if (!std::ranges::contains(names, name)) {
      throw InputError("family '{}' has no parameter '{}'; it takes {}", kind_, name,
                       join(names, ", "));
    }
  }
}

std::pair<double, double> Family::get_range(const std::string& name, double low,
                                            double high) const {
  const auto found = ranges_.find(name);
  if (found == ranges_.end()) throw InputError("family '{}' needs {}=...", text_, name);
  if (found->second.first < low || found->second.second > high) {
    throw InputError("family '{}': {} must lie between {} and {}", text_, name, format_number(low),
                     format_number(high));
  }
  return found->second;
}

int Family::integer(const std::string& name, int low, int high) const {
  const auto [first, last] = get_range(name, low, high);
  if (first != std::floor(first) || last != std::floor(last)) {
    throw InputError("family '{}': {} must be a whole number", text_, name);
  }
  return random_->draw_integer(static_cast<int>(first), static_cast<int>(last));
}

double Family::real(const std::string& name, double low, double high) const {
  const auto [first, last] = get_range(name, low, high);
  return first + ((last - first) * random_->draw_uniform_real());
}

}  // namespace graft
