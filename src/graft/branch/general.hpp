#pragma once

// graft's brancher for any Gecode space, and ways to tell it more about the model.
//
//     graft::branch(*this, start);
//     graft::name_variables(*this, "start");

#include <functional>
#include <gecode/int.hh>
#include <string>

#include "graft/network/policy.hpp"

namespace graft {

class Graph;

/// Makes `x` decision variables of the space, and branches on them with graft's general policy. It
/// is an ordinary brancher that runs in posting order among Gecode's own, and `filter` and `print`
/// are as for Gecode::branch(). Under graft's commands, `--brancher` and `--policy` select its
/// heuristic.
void branch(Gecode::Home home, const Gecode::IntVarArgs& x,
            Gecode::IntBranchFilter filter = nullptr, Gecode::IntVarValPrint print = nullptr);
void branch(Gecode::Home home, const Gecode::BoolVarArgs& x,
            Gecode::BoolBranchFilter filter = nullptr, Gecode::BoolVarValPrint print = nullptr);

/// The same with a trained policy. Throws InputError if graft does not know the policy's encoding.
void branch(Gecode::Home home, const Gecode::IntVarArgs& x, const Policy& policy,
            Gecode::IntBranchFilter filter = nullptr, Gecode::IntVarValPrint print = nullptr);
void branch(Gecode::Home home, const Gecode::BoolVarArgs& x, const Policy& policy,
            Gecode::BoolBranchFilter filter = nullptr, Gecode::BoolVarValPrint print = nullptr);

/// Names the objective of a space that is no IntMinimizeSpace or IntMaximizeSpace. Gecode's own
/// engines still need the space's constrain().
void minimize(Gecode::Home home, const Gecode::IntVar& objective);
void maximize(Gecode::Home home, const Gecode::IntVar& objective);

// Optional refinements. Each applies to the variables of the last call of branch(), indexed from 0,
// and throws InputError if there was no such call.

/// Names the variables `name[0]`, `name[1]` and so on in results.
void name_variables(Gecode::Home home, const std::string& name);

/// Shows the network a graph with a vertex for each variable, with its edge and vertex weights.
/// Neighbourhoods grow along it.
void set_graph(Gecode::Home home, Graph graph);

/// Adds a move feature for assigning `value` to `variable`; for a domain split, `value` is the
/// bound that remains. Values of about -2 to 2 learn best. The function is called from several
/// threads, on clones of the space.
void add_feature(Gecode::Home home, const std::string& name,
                 std::function<float(const Gecode::Space&, int variable, int value)> feature);

}  // namespace graft
