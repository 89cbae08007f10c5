def main() -> int:
    seen, a = {0}, 0
    for n in range(1, 10**6 + 1):
        a = a - n if a > n and a - n not in seen else a + n
        seen.add(a)
    return a


print(main())
