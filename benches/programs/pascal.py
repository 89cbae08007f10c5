def main() -> int:
    row = [1]
    for n in range(1, 2001):
        row = [1, *[row[k] + row[k + 1] for k in range(n - 1)], 1]
    return row[1000] % 1000003


print(main())
