def f(k: int) -> int:
    return k * k % 7 + 1


def main() -> int:
    return sum(f(k) for k in range(1, 5 * 10**6 + 1))


print(main())
