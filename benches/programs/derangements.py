from itertools import permutations


def main() -> int:
    orders = permutations(range(9))
    return len([p for p in orders if all(p[i] != i for i in range(9))])


print(main())
