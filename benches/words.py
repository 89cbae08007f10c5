"""Theorems about automatic words, proof included: `python3 benches/words.py`."""

import sys
from collections.abc import Iterator

from harness import Case, Command, main, peak_kb

REPEATS = "exists([i, p], p >= 1 and forall(j, {} implies w(i + j) == w(i + j + p)))"


def cases(surmise: str) -> Iterator[Case]:
    def avoids(word: str, length: str) -> Command:
        source = f"{word}; prove(not {REPEATS.format(length)}).status"
        return Command([surmise, "eval", source], "proved")

    ours = avoids("w(n) = digit_sum(n, 2) mod 2", "j <= p")
    yield Case("Thue-Morse has no overlap", ours, most_seconds=0.1)

    ours = avoids("w = morphic_word([[0, 1], [0, 2], [0]])", "j < 3*p")
    name = f"Tribonacci has no fourth power, in {peak_kb(ours.argv) // 1024} MB"
    yield Case(name, ours, most_seconds=30)


if __name__ == "__main__":
    sys.exit(main(cases))
