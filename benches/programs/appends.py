def main() -> int:
    squares = []
    for i in range(1, 10**6 + 1):
        squares.append(i * i)
    return len(squares)


print(main())
