#pragma once

// libtorch alone brings nearly 300 shared libraries and takes half a second to load. So the code
// that calls it, or MPI, is in modules/, and a program loads those only when it trains.

#include <stdexcept>

namespace graft {

struct MissingModule : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Loads graft-NAME-VERSION.so for the rest of the process's life, and returns the address of
/// `symbol`. It searches LD_LIBRARY_PATH, the program's run path, and ../lib/graft from the
/// program. Throws MissingModule if the file is not found, and std::runtime_error if it cannot be
/// loaded; both tell the user to install `dependency`.
void* load_module(const char* name, const char* symbol, const char* dependency);

}  // namespace graft
