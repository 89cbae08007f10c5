KNOWN = {1: 0}


def steps(n: int) -> int:
    if n not in KNOWN:
        KNOWN[n] = 1 + steps(n // 2 if n % 2 == 0 else 3 * n + 1)
    return KNOWN[n]


def main() -> int:
    return max([steps(n) for n in range(1, 10**6 + 1)])


print(main())
