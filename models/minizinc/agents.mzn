% Generalised assignment: each job goes to one agent, and agents have limited hours.
int: n;
array[int] of int: hours;
array[1..n, index_set(hours)] of int: work;
array[1..n, index_set(hours)] of int: cost;

array[1..n] of var index_set(hours): agent;
constraint forall(a in index_set(hours))(sum(j in 1..n)(work[j, a] * (agent[j] = a)) <= hours[a]);

solve :: int_search(agent, first_fail, indomain_min) minimize sum(j in 1..n)(cost[j, agent[j]]);
