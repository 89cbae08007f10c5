steps(n) = my(c = 0); while(n != 1, n = if(n % 2 == 0, n/2, 3*n + 1); c++); c;
print(sum(n = 1, 2*10^5, steps(n)))
