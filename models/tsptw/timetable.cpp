#include "tsptw/timetable.hpp"

#include <format>
#include <limits>
#include <numeric>
#include <span>

#include "graft/base/files.hpp"
#include "graft/base/text.hpp"
#include "graft/graph/family.hpp"

namespace graft::tsptw {

Timetable read_timetable(const std::string& path) {
  const std::string text = read_file(path);
  Lines lines(path, text);
  do {
    if (!lines.next_nonblank("#%")) lines.fail("the number of stops is missing");
  } while (!parse_number(lines.words()[0]));
  const int n = lines.integer(lines.words()[0], "the number of stops", 1, max_stops);
  const int expected_count = (n * n) + (2 * n);

  std::vector<double> numbers;
  std::size_t skipped = 1;
  do {
    for (const std::string_view word :
         std::span(lines.words()).subspan(std::exchange(skipped, 0))) {
      if (length(numbers) == expected_count)
        lines.fail("more than the {} numbers that {} stops need", expected_count, n);
      const bool travel = length(numbers) < n * n;
      numbers.push_back(lines.number(word, travel ? "a travel time" : "a window's end"));
      if (travel && numbers.back() < 0) lines.fail("the travel time {} is negative", word);
    }
  } while (lines.next_nonblank("#%"));
  if (length(numbers) < expected_count) {
    lines.fail("{} numbers where {} stops need {}; is the file cut short?", numbers.size(), n,
               expected_count);
  }
  Timetable timetable;
  for (int index = n * n; index < expected_count; index += 2)
    timetable.windows.push_back({numbers[index], numbers[index + 1]});
  numbers.resize(static_cast<std::size_t>(n) * n);
  timetable.times = std::move(numbers);
  return timetable;
}

ScaledTimetable scale_to_exact_times(Timetable timetable) {
  constexpr double max_exact_integer = 9e15;  // Doubles hold every whole number up to here.
  double horizon = 0;                         // No arrival that matters is later.
  for (const Window& window : timetable.windows)
    horizon = std::max(horizon, std::abs(window.earliest));
  if (horizon > max_exact_integer) {
    throw InputError(
        "a window opens at {}; the limit is {}, so use a coarser unit or a later origin",
        format_number(horizon), format_number(max_exact_integer));
  }
  std::vector<double*> numbers;
  double max_travel_time = 0;
  for (int leg = 0; leg < length(timetable.times); ++leg) {
    const int from = leg / timetable.size();
    const int to = leg % timetable.size();
    double& time = timetable.times[leg] = timetable.time(from, to);
    if (time < max_exact_integer &&
        time <= timetable.windows[to].latest - timetable.windows[from].earliest)
      max_travel_time = std::max(max_travel_time, time);
    numbers.push_back(&time);
  }
  horizon += max_travel_time * timetable.size();
  for (Window& window : timetable.windows)
    numbers.insert(numbers.end(), {&window.earliest, &window.latest});

  for (double ticks = 1; ticks <= 1e9 && horizon * ticks <= max_exact_integer; ticks *= 10) {
    const auto is_integral = [&](const double* time) {
      return std::abs(*time) * ticks > max_exact_integer ||
             std::round(*time * ticks) / ticks == *time;
    };
    if (!std::ranges::all_of(numbers, is_integral)) continue;
    for (double* time : numbers) *time = std::clamp(std::round(*time * ticks), -1e300, 1e300);
    return {std::move(timetable), ticks};
  }
  timetable.tolerance = (4 + (timetable.size() / 8.0)) * std::numeric_limits<double>::epsilon();
  return {std::move(timetable), 1};
}

std::string format_timetable(const Timetable& timetable) {
  const std::size_t n = timetable.size();
  std::string text = std::format("{}\n", n);
  for (std::size_t row = 0; row < n; ++row) {
    text += std::format("{}\n", join(std::span(timetable.times).subspan(row * n, n), " "));
  }
  for (const Window& window : timetable.windows)
    text += std::format("{} {}\n", format_number(window.earliest), format_number(window.latest));
  return text;
}

Timetable generate_timetable(const std::string& family_text, Random& random) {
  const Family family(family_text, random);
  if (family.kind() != "uniform")
    throw InputError("unknown family '{}'; known: uniform", family.kind());
  family.allow({"n", "w"});
  const int n = family.integer("n", 1, max_stops);
  const int width = family.has("w") ? family.integer("w", 0, 1'000'000) : 60;
  std::vector<std::array<int, 2>> points(n);
  for (auto& point : points) point = {random.draw_index(51), random.draw_index(51)};
  Timetable timetable{{}, std::vector<Window>(n)};
  for (const auto& [x, y] : points) {
    for (const auto& [to_x, to_y] : points) {
      timetable.times.push_back(
          std::floor(std::sqrt(((x - to_x) * (x - to_x)) + ((y - to_y) * (y - to_y)))));
    }
  }
  // The tour always goes on to the second nearest stop, so it is feasible but not good.
  std::vector<int> unvisited(n - 1);
  std::ranges::iota(unvisited, 1);
  double now = 0;
  int current = 0;
  while (!unvisited.empty()) {
    std::ranges::stable_sort(unvisited, {},
                             [&](int stop) { return timetable.time(current, stop); });
    const int next = unvisited[std::min(1, length(unvisited) - 1)];
    now += timetable.time(std::exchange(current, next), next);
    timetable.windows[current].earliest = std::max(0.0, now - random.draw_integer(0, width));
    timetable.windows[current].latest = now + random.draw_integer(0, width);
    std::erase(unvisited, current);
  }
  timetable.windows[0].latest = now + timetable.time(current, 0) + width;
  return timetable;
}

}  // namespace graft::tsptw
