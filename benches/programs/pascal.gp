row = [1]; for(n = 1, 2000, row = concat([[1], vector(n - 1, k, row[k] + row[k + 1]), [1]]));
print(row[1001] % 1000003)
