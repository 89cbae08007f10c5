def main() -> int:
    n = 10**7
    is_open = [True] * (n + 1)
    found = 0
    for p in range(2, n + 1):
        if is_open[p]:
            found += 1
            for multiple in range(p * p, n + 1, p):
                is_open[multiple] = False
    return found


print(main())
