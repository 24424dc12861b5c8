// graft-evaluate: graft's metrics for the Python benchmarks. It answers each line of JSON on
// standard input with one on standard output; benchmark/metrics.py is the client.

#include <iostream>
#include <nlohmann/json.hpp>

#include "graft/evaluation/metrics.hpp"

namespace {

using namespace graft;
using Json = nlohmann::json;

std::optional<double> parse_optional(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

Result parse_result(const Json& run) {
  Result result;
  for (const Json& pair : run.at("improvements")) {
    result.improvements.push_back({pair.at(0), pair.at(1)});
    result.objective = result.improvements.back().objective;
  }
  result.seconds = run.at("seconds");
  result.limited = run.at("limited");
  if (!result.limited) result.status = result.objective ? Status::optimal : Status::infeasible;
  return result;
}

Json evaluate_request(const Json& request) {
  const std::string metric = request.at("metric");
  if (metric == "paired_statistics") {
    const PairedStatistics statistics(request.at("differences").get<std::vector<double>>());
    return {statistics.mean, statistics.standard_error, statistics.margin};  // Infinity is null.
  }
  const Result result = parse_result(request.at("run"));
  const double seconds = request.at("seconds");
  if (metric == "speed_up")
    return speed_up(result, parse_result(request.at("baseline")), request.at("maximise"), seconds);
  const std::optional<double> best = parse_optional(request.at("best"));
  if (metric == "primal_integral") return primal_integral(result, best, seconds);
  if (metric == "primal_gap") return primal_gap(result, best, seconds);
  throw std::invalid_argument("unknown metric " + metric);
}

}  // namespace

int main() try {
  for (std::string line; std::getline(std::cin, line);)
    std::cout << evaluate_request(Json::parse(line)) << '\n' << std::flush;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
