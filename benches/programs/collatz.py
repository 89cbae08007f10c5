def steps(n: int) -> int:
    c = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        c += 1
    return c


def main() -> int:
    return sum(steps(n) for n in range(1, 2 * 10**5 + 1))


print(main())
