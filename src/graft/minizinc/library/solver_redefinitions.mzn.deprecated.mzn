% Older versions, such as 2.6, replace even solver_redefinitions.mzn for the first pass. But with any
% file NAME they also read NAME.deprecated.mzn from our library.
include "graft.mzn";
