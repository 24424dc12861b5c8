% MiniZinc starts from this file. The first pass of -O2 and --two-pass uses MiniZinc's own library in
% place of ours, but still has to know learned_search. Newer versions keep this one file for that pass.

% MiniZinc's own file of this name: only its library has a folder "stdlib".
include "stdlib/../solver_redefinitions.mzn";
include "graft.mzn";
