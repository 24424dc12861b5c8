#include "graft/minizinc/solver_options.hpp"

#include <cmath>
#include <map>

#include "graft/base/text.hpp"

namespace graft::flatzinc {

void SolverOptions::parse_and_validate(int& argc, char** argv) {
  struct Range {
    const char* description;
    double min;
    double max;
    bool is_integer = true;
  };
  constexpr double max_int = std::numeric_limits<int>::max();
  constexpr double max_count = 1e18;
  constexpr Range milliseconds{"a number of milliseconds", 0, max_count, false};
  constexpr Range count{"a whole number", 0, max_count};
  constexpr Range small_count{"a whole number", 0, max_int};
  const std::map<std::string_view, Range> ranges{
      {"t", milliseconds},
      {"time", milliseconds},
      {"node", count},
      {"fail", count},
      {"c-d", small_count},
      {"a-d", small_count},
      {"restart-scale", small_count},
      {"nogoods-limit", small_count},
      {"n", {"a whole number", -1, max_int}},
      {"r", {"a whole number", -0x1p63, 0x1p64}},
      {"p", {"a number of threads", -1024, 1024, false}},
      {"decay", {"a number", 0, 1, false}},
      {"restart-base", {"a number", 1, max_int, false}},
      {"step", {"a number", 0, max_count, false}},
  };
  for (int i = 1; i < argc; ++i) {
    const std::string_view option = argv[i];
    if (!option.starts_with('-')) continue;
    const auto entry = ranges.find(option.substr(option.starts_with("--") ? 2 : 1));
    if (entry == ranges.end()) continue;
    const auto& [name, range] = *entry;
    const std::string_view text = ++i < argc ? argv[i] : "";
    const std::optional<double> value = parse_number(text);
    // Gecode would read "1e3" as the integer 1.
    if (!value || *value < range.min || *value > range.max ||
        (range.is_integer && text.find_first_of(".eE") != std::string_view::npos)) {
      throw InputError("{} is '{}', but must be {} from {} to {}", option, make_excerpt(text),
                       range.description, format_number(range.min), format_number(range.max));
    }
    if (name == "t" || name == "time") time_limit = *value / 1000;
    if (name == "node") node_limit = std::llround(*value);
    if (name == "fail") failure_limit = std::llround(*value);
  }
  parse(argc, argv);
}

}  // namespace graft::flatzinc
