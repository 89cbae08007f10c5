"""Games on two heaps with three small vector moves: `python3 benches/vector_games.py`."""

import itertools
import subprocess
import sys
import time

from harness import RELEASE_BINARY

SECONDS = 10
LARGEST_ENTRY = 3
Moves = tuple[tuple[int, int], ...]


def games() -> list[Moves]:
    """Of a game and its mirror image, only one."""
    sizes = range(LARGEST_ENTRY + 1)
    vectors = [(a, b) for a in sizes for b in sizes if a or b]
    return [
        moves
        for moves in itertools.combinations(vectors, 3)
        if moves <= tuple(sorted((b, a) for a, b in moves))
    ]


def is_solved(surmise: str, moves: Moves) -> bool:
    rules = ", ".join(f"move([a - {a}, b - {b}])" for a, b in moves)
    source = f"prove(guess_losing(heap_game([a, b], [{rules}]))).status"
    command = [surmise, "eval", "--timeout", str(SECONDS), source]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stdout.strip() == "proved"


def main() -> None:
    surmise = sys.argv[1] if len(sys.argv) > 1 else str(RELEASE_BINARY)
    times = []
    for moves in games():
        start = time.perf_counter()
        if is_solved(surmise, moves):
            times.append(time.perf_counter() - start)
        else:
            print(f"not solved: {moves}", flush=True)
    print(f"{len(times)} of {len(games())} solved, the slowest in {max(times):.1f} s")


if __name__ == "__main__":
    main()
