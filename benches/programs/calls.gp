f(k) = k*k % 7 + 1;
print(sum(k = 1, 5*10^6, f(k)))
