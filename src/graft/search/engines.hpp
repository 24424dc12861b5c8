#pragma once

// Gecode's DFS and BAB engines, with two faults of their parallel search patched. Gecode's own can
// report that the tree is exhausted while a thread holds a subtree that it has just stolen, and an
// exception from a scorer on one of their threads ends the program. Here next() throws it.
//
//     const auto engine = graft::bab_engine(space, options);
//     while (Gecode::Space* better = engine->next()) ...

#include <gecode/search.hh>
#include <memory>

namespace graft {

/// Whether the engines can use several threads. The patch reaches into Gecode's internals, so with
/// a version after 6.6.3 they search on one thread and print a warning, as they do with a tracer.
bool engines_use_threads();

std::unique_ptr<Gecode::Search::Engine> dfs_engine(Gecode::Space* space,
                                                   const Gecode::Search::Options& options);
std::unique_ptr<Gecode::Search::Engine> bab_engine(Gecode::Space* space,
                                                   const Gecode::Search::Options& options);

}  // namespace graft
