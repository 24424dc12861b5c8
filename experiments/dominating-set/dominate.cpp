// The model of domination.hpp with every command, and nothing more. refined.cpp adds the options.

#include "domination.hpp"

int main(int argc, char** argv) { return graft::main<Domination>(argc, argv); }
