from functools import cache

Strip = tuple[int, ...]


def moves(strip: Strip, side: int) -> list[Strip]:
    """A toad is 1 and moves right. A frog is -1 and moves left."""
    options, n = [], len(strip)
    for i in range(n):
        if strip[i] == side:
            j = i + side
            if 0 <= j < n and strip[j] == -side:
                j += side
            if 0 <= j < n and strip[j] == 0:
                option = list(strip)
                option[i], option[j] = 0, side
                options.append(tuple(option))
    return options


@cache
def winners(strip: Strip) -> tuple[bool, bool]:
    """Whether Left and Right win by starting. Like Surmise, it visits every position."""
    left = [winners(option)[1] for option in moves(strip, 1)]
    right = [winners(option)[0] for option in moves(strip, -1)]
    return not all(left), not all(right)


def main() -> str:
    left, right = winners((1, 1, 1, 1, 1, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1))
    return "PRLN"[2 * left + right]


print(main())
