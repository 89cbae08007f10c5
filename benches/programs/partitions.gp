N = 1000; T = matrix(N + 1, N + 1, n, k, n == 1);
for(n = 1, N, for(k = 1, N, T[n + 1, k + 1] = T[n + 1, k] + if(k <= n, T[n - k + 1, k + 1], 0)));
print(T[N + 1, N + 1])
