% Buffers that are alive at the same time must not share memory, of which as little as possible is
% to be used. The model has no search of its own.
int: n;
array[1..n] of int: size;
array[1..n] of int: born;
array[1..n] of int: life;

array[1..n] of var 0..sum(size): address;
constraint forall(a, b in 1..n where a < b /\ born[a] < born[b] + life[b] /\ born[b] < born[a] + life[a])(
  address[a] + size[a] <= address[b] \/ address[b] + size[b] <= address[a]);

solve minimize max(a in 1..n)(address[a] + size[a]);
