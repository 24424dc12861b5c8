#include "graft/cli/main.hpp"
#include "problems.hpp"

int main(int argc, char** argv) { return graft::cli::main(graft::stock_problems(), argc, argv); }
