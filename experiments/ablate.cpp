// graft-ablate POLICY OUTPUT TOPIC[/OPTION]...: copies a policy without those tables of its priors,
// or those options in them. The search then makes these decisions as the rule does.

#include <span>

#include "graft/base/error.hpp"
#include "graft/cli/common.hpp"
#include "graft/network/search_policy.hpp"

namespace {

using namespace graft;

void remove_prior(const std::string& entry, Priors& priors) {
  const std::size_t slash = entry.find('/');
  const auto* topic = std::ranges::find(Priors::names, entry.substr(0, slash));
  if (topic == Priors::names.end()) throw InputError("'{}' names no topic", entry);
  Priors::Table& table = priors[static_cast<Priors::Topic>(topic - Priors::names.begin())];
  if (slash == std::string::npos) {
    table.clear();
  } else {
    table.erase(entry.substr(slash + 1));
  }
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_guarded([&] {
    if (argc < 3) throw InputError("usage: graft-ablate POLICY OUTPUT TOPIC[/OPTION]...");
    Policy policy = Policy::load(argv[1]);
    if (!policy.search) throw InputError("{} has no priors", argv[1]);
    SearchPolicy parts = *policy.search;
    for (const char* entry : std::span(argv + 3, argv + argc)) remove_prior(entry, parts.priors);
    policy.search = std::make_shared<const SearchPolicy>(parts);
    policy.save(argv[2]);
    return 0;
  });
}
