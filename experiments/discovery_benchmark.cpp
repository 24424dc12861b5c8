// The time and size of the model graph of a plain Gecode space, as a Markdown table.

#include <malloc.h>
#include <cstdio>

#include <gecode/minimodel.hh>
#include <print>

#include "graft/base/stopwatch.hpp"
#include "graft/branch/general.hpp"
#include "graft/brancher/attachment.hpp"
#include "graft/model/discovery.hpp"
#include "graft/search/settings.hpp"

namespace {

class Plain : public Gecode::Space {
 public:
  Plain() = default;
  Plain(Plain& other) = default;
  Gecode::Space* copy() override { return new Plain(*this); }
};

/// As many jobs as machines. Each job visits the machines in turn, from another one.
void job_shop(Gecode::Space& home, int n) {
  const Gecode::IntVarArgs all(home, n * n, 0, 100 * n * n);
  const Gecode::Matrix start(all, n);
  const auto duration = [](int machine, int job) {
    return 1 + (((machine * 31) + (job * 17)) % 99);
  };
  for (int i = 0; i < n; ++i) {
    Gecode::IntArgs durations;
    for (int j = 0; j < n; ++j) {
      durations << duration(i, j);
      const int machine = (i + j) % n;
      if (j + 1 == n) continue;
      Gecode::rel(home, start(machine, i) + duration(machine, i) <= start((machine + 1) % n, i));
    }
    Gecode::unary(home, start.col(i), durations);
  }
  graft::branch(home, all);
}

void queens_by_pairs(Gecode::Space& home, int n) {
  const Gecode::IntVarArgs row(home, n, 0, n - 1);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < i; ++j) {
      for (const int shift : {0, i - j, j - i}) Gecode::rel(home, row[i] != row[j] + shift);
    }
  }
  graft::branch(home, row);
}

void sparse_cover(Gecode::Space& home, int n) {
  const Gecode::BoolVarArgs chosen(home, n, 0, 1);
  for (int v = 0; v < n; ++v) {
    for (const int step : {1, 7, 49})
      Gecode::rel(home, chosen[v], Gecode::BOT_OR, chosen[(v + step) % n], 1);
  }
  graft::branch(home, chosen);
  graft::minimize(home, Gecode::expr(home, Gecode::sum(chosen)));
}

std::size_t allocated_bytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

void print_row(const char* name, void (*post)(Gecode::Space&, int), int n) {
  auto space = std::make_unique<Plain>();
  post(*space, n);
  const graft::SubproblemPtr root = graft::adopt(std::move(space));
  root->status();
  std::print("| {} | {} | {} |", name, root->domains().size(),
             Gecode::PropagatorGroup::all.size(root->space()));
  std::size_t terms = 0;
  std::size_t bytes = 0;
  for (const double limit : {1, 10}) {
    namespace settings = graft::settings;
    const double seconds =
        std::min(settings::max_discovery_seconds, settings::step_fraction * limit);
    const std::size_t before = allocated_bytes();
    const graft::Stopwatch watch;
    const graft::ModelGraph graph = graft::discover_model_graph(*root, {seconds, false});
    std::print(" {:.1f}% |", 100 * watch.seconds() / limit);
    bytes = allocated_bytes() - before;
    terms = 0;
    for (const auto& constraint : graph.constraints) terms += constraint.terms.size();
  }
  std::print(" {} | {} |\n", terms, bytes / terms);
}

}  // namespace

int main() try {
  std::print(
      "| Model | Variables | Propagators | Of a limit of 1 s | Of 10 s | Terms in the graph | "
      "Bytes a term |\n");
  std::print("| --- | --- | --- | --- | --- | --- | --- |\n");
  for (const int n : {10, 100}) print_row("Job shop", job_shop, n);
  for (const int n : {30, 300}) print_row("Queens, by pairs", queens_by_pairs, n);
  for (const int n : {1000, 100'000}) print_row("Cover", sparse_cover, n);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
