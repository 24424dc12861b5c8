% Which depots to rent, and which of them supplies each shop.
int: n;
array[int] of int: rent;
array[1..n, index_set(rent)] of int: cost;

array[1..n] of var index_set(rent): supplier;
array[index_set(rent)] of var bool: rented;
constraint forall(s in 1..n)(rented[supplier[s]]);

solve :: seq_search([int_search(supplier, first_fail, indomain_min),
                     bool_search(rented, input_order, indomain_min)])
  minimize sum(s in 1..n)(cost[s, supplier[s]]) + sum(d in index_set(rent))(rent[d] * rented[d]);
