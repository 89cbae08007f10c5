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
def wins(strip: Strip, side: int) -> bool:
    """Like Surmise, it tries the least option first."""
    return any(not wins(option, -side) for option in sorted(moves(strip, side)))


def main() -> str:
    strip = (1, 1, 1, 1, 1, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1)
    return "PRLN"[2 * wins(strip, 1) + wins(strip, -1)]


print(main())
