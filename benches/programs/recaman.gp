seen = Map(); mapput(seen, 0, 1); a = 0;
for(n = 1, 10^6, a = if(a > n && !mapisdefined(seen, a - n), a - n, a + n); mapput(seen, a, 1)); print(a)
