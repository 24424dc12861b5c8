// graft-reference PROBLEM FILE SECONDS: prints the checked objective that a local search reaches.

#include <algorithm>
#include <map>
#include <print>

#include "problems.hpp"
#include "searches.hpp"

int main(int argc, char** argv) try {
  using namespace graft::reference;
  const std::map<std::string, decltype(&anneal_cover)> searches{
      {"vertex-cover", anneal_cover}, {"max-cut", anneal_cut}, {"coloring", tabu_colouring}};
  const std::vector<std::string> words(argv, argv + argc);
  if (argc != 4 || !searches.contains(words[1])) {
    throw std::runtime_error("usage: graft-reference PROBLEM FILE SECONDS");
  }
  const graft::Problems problems = graft::stock_problems();
  const auto instance =
      (*std::ranges::find(problems, words[1], &graft::Problem::name))->read(words[2], "");
  const graft::Solution solution = searches.at(words[1])(*instance, std::stod(words[3]));
  std::print("{:.12g}\n", instance->check(solution).value());
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
