#pragma once

#include <ostream>
#include <stop_token>

namespace graft::flatzinc {

/// Starts to catch SIGINT and SIGTERM, and returns the token on which they request a stop.
using CatchInterrupts = std::stop_token (*)();

/// The FlatZinc solver that MiniZinc starts: Gecode's own, with learned_search and --policy. After
/// an interrupt it prints its best solution and stops. Throws InputError for bad usage or input.
void run_solver(int argc, char** argv, std::ostream& out, CatchInterrupts catch_interrupts);

}  // namespace graft::flatzinc
