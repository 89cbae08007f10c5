def main() -> int:
    s = 1
    for i in range(1, 10**7 + 1):
        s = (31 * s + i * i) % 1000003
    return s


print(main())
