#pragma once

/// The search's tuning parameters, each with its unit and valid range. None affects correctness.
/// Work is measured in seconds or, under a node limit, in nodes. A sweep is as many LNS iterations
/// as free each variable once.
namespace graft::settings {

// Budgets.

/// Converts the seconds below to work under a node limit [nodes/s, > 0].
inline constexpr double nodes_per_second = 50'000;
/// Budget of a short step: head start, discovery, one repair, overrun [of the limit, (0, 1)].
inline constexpr double step_fraction = 0.03;
/// Budget of a start-up phase: a dive, probing, model or table building [of the limit, (0, 1)].
inline constexpr double startup_fraction = 0.25;
/// Budget of the decomposition, and of a stock problem's first dive [of the limit, (0, 1)].
inline constexpr double presolve_fraction = 0.7;
/// Upper bound on model graph discovery [s, > 0].
inline constexpr double max_discovery_seconds = 0.1;
/// Interval of progress callbacks, and the watchdog's longest polling interval [s, > 0].
inline constexpr double progress_seconds = 0.2;
/// Smallest instance for which `graft solve` starts the watchdog [vertices + edges, >= 0].
inline constexpr int watchdog_min_size = 10'000;

// Scheduler.

/// Length of a time slice [of the work so far, (0, 1)].
inline constexpr double slice_fraction = 0.03;
/// Shortest time slice [s, > 0].
inline constexpr double min_slice_seconds = 0.0005;
/// Longest time slice, unless the start-up was slow [s, >= min_slice_seconds].
inline constexpr double max_slice_seconds = 0.04;
/// Time for which the first complete search runs alone [s, >= 0].
inline constexpr double head_start_seconds = 0.01;
/// A complete search with fewer failures is still in its first dive [failures, >= 0].
inline constexpr int first_dive_failures = 25;
/// Failure limit of a policy's initial heuristic [failures, > 0].
inline constexpr int initial_heuristic_failures = 300;
/// Weight of a complete search that is preferred, leads, or found the incumbent [factor, >= 1].
inline constexpr double preferred_weight = 3;
/// Weight of the leader, the search with the smallest tree, if it can finish [factor, >= 1].
inline constexpr double leader_weight = 36;
/// Replaces `leader_weight` where priors weight the searches [factor, >= 1].
inline constexpr double leader_weight_with_priors = 8;
/// Weight of a search that priors omit or that another thread owns [factor, (0, 1]].
inline constexpr double background_weight = 0.03;
/// Uncertainty of a tree size estimate [log2 factor, >= 0].
inline constexpr double log_estimate_error = 5;
/// Work of complete over incomplete subsolvers if no tree can be finished [ratio, > 0].
inline constexpr double min_complete_ratio = 0.035;
/// Factor on that ratio for each better prospect, and for a stalled incumbent [factor, >= 1].
inline constexpr double complete_ratio_growth = 4;
/// That ratio if a tree can be finished and the incumbent has stalled [ratio, > 0].
inline constexpr double max_complete_ratio = 8;
/// Factor on an incomplete subsolver's weight before the first solution [factor, > 0].
inline constexpr double unsolved_weight = 0.07;

// Tree search.

/// Progress checks during a stock problem's first dive [count, >= 1].
inline constexpr int dive_progress_checks = 7;
/// Expected speed of the rest of that dive over its speed so far [factor, >= 1].
inline constexpr double dive_speedup = 3;
/// Budget of a warm start, and of the first attempt after a failed dive [nodes/variable, > 0].
inline constexpr int first_solution_nodes = 20;
/// Assignments without a discrepancy that reset a path's discrepancy count [variables, >= 0].
inline constexpr int discrepancy_memory = 10;
/// Largest path that is cloned at every node [propagators + variables, > 0].
inline constexpr double max_cloned_path_size = 3e7;
/// Clones on a path through all open variables, where it is recomputed [count, >= 1].
inline constexpr int clones_per_path = 32;
/// Smallest copy distance there, and the adaptive recomputation distance [nodes, >= 1].
inline constexpr int min_copy_distance = 2;
/// A tree with at most this many early open choices is not rebuilt for a new bound [count, >= 0].
inline constexpr int nearly_finished_choices = 3;
/// Random paths of Knuth's tree size estimate [count, >= 1].
inline constexpr int tree_size_probes = 8;
/// Open choices from which a tree is estimated as a chain [count, >= 1].
inline constexpr int min_chain_length = 50;
/// A chain's subtrees grow with this power of their variable count [exponent, >= 1].
inline constexpr double chain_exponent = 5;
/// Failure limit before the first restart [failures, >= 1].
inline constexpr double initial_cutoff = 30;
/// Growth of that limit at each restart [factor, > 1].
inline constexpr double cutoff_growth = 1.2;
/// Longest no-good [decisions, >= 0].
inline constexpr int nogood_depth = 128;
/// Underestimate of its tree by a search with restarts [log2 factor, >= 0].
inline constexpr double log_restart_bias = 2.5;

// Decomposition.

/// Component count from which small components first get a short proof attempt [count, >= 1].
inline constexpr int many_components = 8;
/// Largest such component [vertices, >= 0].
inline constexpr int small_component_size = 200;
/// Budget of that attempt, and of the first pass of a run without limits [nodes, > 0].
inline constexpr int small_component_nodes = 2000;
/// Interval between solutions of the whole instance [s per vertex or edge, >= 0].
inline constexpr double join_seconds_per_element = 1e-7;

// Large neighbourhood search (LNS).

/// Largest change of a neighbourhood size in one iteration [ln factor, > 0].
inline constexpr double size_step = 0.16;
/// Iterations without improvement before annealing or a perturbation starts [sweeps, > 0].
inline constexpr double stall_sweeps = 18;

// LNS on a problem's own neighbourhoods.

/// First neighbourhood size [variables, min_problem_size to max_problem_size].
inline constexpr double initial_problem_size = 20;
/// Smallest neighbourhood [variables, >= 1].
inline constexpr double min_problem_size = 6;
/// Largest neighbourhood [variables, >= min_problem_size].
inline constexpr double max_problem_size = 1000;
/// Target rate of exhausted trees in improving iterations [probability, (0, 1)].
inline constexpr double improving_success_rate = 0.7;
/// The same in plateau iterations [probability, (0, 1)].
inline constexpr double plateau_success_rate = 0.85;
/// Target rate of dives that end no worse [probability, (0, 1)].
inline constexpr double dive_success_rate = 0.3;
/// Budget of an improving iteration, beyond half its size [nodes, >= 0].
inline constexpr int improving_nodes = 40;
/// The same for a plateau iteration [nodes, >= 0].
inline constexpr int plateau_nodes = 10;
/// Interval between checked solutions, since a check reads the whole instance [sweeps, >= 0].
inline constexpr double submit_interval_sweeps = 0.1;

// Adaptive LNS on any space.

/// Smallest of the three failure limits of a repair; priors are keyed by them [failures, >= 1].
inline constexpr int min_repair_failures = 10;
/// Ratio of consecutive failure limits [factor, >= 2].
inline constexpr int repair_failure_growth = 5;
/// Value probes that count as one failure [count, >= 1].
inline constexpr int probes_per_failure = 8;
/// First neighbourhood size at the smallest failure limit [variables, >= 1].
inline constexpr double initial_size = 6;
/// Ratio of the first sizes at consecutive failure limits [factor, >= 1].
inline constexpr double initial_size_growth = 1.47;
/// Target rate of exhausted repairs [probability, (0, 1)].
inline constexpr double repair_success_rate = 0.45;
/// Replaces `size_step` for all options but the fixing scheme [ln factor, >= 0].
inline constexpr double option_size_step = 0.056;
/// Size of a frame, a partly fixed root that iterations share [neighbourhood sizes, > 1].
inline constexpr double frame_size_factor = 10;
/// Iterations without reward after which a frame is dropped [sweeps of the frame, > 0].
inline constexpr double frame_stall_sweeps = 2;
/// Most iterations in one frame, where annealing may earn rewards indefinitely [count, >= 1].
inline constexpr int max_frame_iterations = 200;
/// Largest reward for a new best solution [mean gains, >= 1].
inline constexpr double max_best_reward = 12;
/// Reward for any other improving move [mean gains, >= 0].
inline constexpr double improving_reward = 0.3;
/// Smoothing factor of the mean gain [fraction, (0, 1]].
inline constexpr double gain_smoothing = 0.07;
/// Reward after which a bandit's statistics have decayed to 1/e [mean gains, > 0].
inline constexpr double bandit_memory = 60;
/// Pseudo-count of a policy's priors in a bandit [mean gains, > 0].
inline constexpr double prior_strength = 4;
/// Random walks that sample a variable's neighbours for the region network [count, >= 0].
inline constexpr int region_walks = 8;
/// Standard deviation of the noise on that network's output [Q, >= 0].
inline constexpr double region_noise = 0.3;
/// Iterations that require a different solution instead of a better one [probability, [0, 1]].
inline constexpr double plateau_probability = 0.55;
/// Length of the first annealing cycle [sweeps, > 0].
inline constexpr double cycle_sweeps = 40;
/// Last over first temperature of a cycle [ratio, (0, 1]].
inline constexpr double cooling_ratio = 0.15;
/// Temperature change after a cycle that returns to the best cost [factor, >= 1].
inline constexpr double reheat_factor = 2.5;
/// Temperature change after a cycle that ends worse [factor, (0, 1]].
inline constexpr double cool_down_factor = 0.85;

// Local search.

/// Its weight against LNS, at first and after a success [factor, > 0].
inline constexpr double local_search_weight = 5;
/// Its weight while it does not improve [factor, (0, local_search_weight]].
inline constexpr double min_local_search_weight = 0.7;
/// Weight change after a cycle on cost tables without improvement [factor, (0, 1]].
inline constexpr double stall_weight_decay = 0.8;
/// Weight change after an assignment that the model rejects [factor, (0, 1]].
inline constexpr double rejection_weight_decay = 0.2;
/// Assumed speed of building the cost tables [evaluations/s, > 0].
inline constexpr double table_evaluations_per_second = 2e8;
/// Largest cost tables, at up to 8 bytes each [evaluations, > 0].
inline constexpr double max_table_evaluations = 3.2e7;
/// Annealing steps that count as one node [count, >= 1].
inline constexpr int steps_per_node = 32;
/// Length of the first and shortest cycle [steps/variable, >= 1].
inline constexpr int min_cycle_steps = 50;
/// Uphill activity that defines the melting temperature [of its peak, (0, 1]].
inline constexpr double melting_activity = 0.6;
/// A cycle starts at most this far below the melting temperature [factor, >= 1].
inline constexpr double start_temperature_range = 20;
/// Length change from one cycle on cost tables to the next [factor, >= 1].
inline constexpr double table_cycle_growth = 1.5;

// The value network.

/// Minimum fraction of the open variables that its dive commits after a pass [fraction, (0, 1]].
inline constexpr double commit_fraction = 0.3;
/// The narrowest restriction removes values below this [probability, (0, 0.5)].
inline constexpr double min_value_probability = 0.03;
/// Maximum weight of restricted LNS, and the reciprocal of its minimum [factor, >= 1].
inline constexpr double restricted_weight = 16;

}  // namespace graft::settings
