known = Map([1, 0; 2, 1]);
steps(n) = my(c); if(!mapisdefined(known, n, &c), c = 1 + steps(if(n % 2 == 0, n/2, 3*n + 1)); mapput(known, n, c)); c;
print(vecmax(vector(10^6, n, steps(n))))
