def main() -> int:
    last = 1000
    t = [[1 if n == 0 else 0 for _ in range(last + 1)] for n in range(last + 1)]
    for n in range(1, last + 1):
        for k in range(1, last + 1):
            t[n][k] = t[n][k - 1] + (t[n - k][k] if k <= n else 0)
    return t[last][last]


print(main())
