"""The same programs in Surmise, in CPython and in PARI/GP: time and peak memory.

Each must be 1.5 times as fast as CPython, in at most 20 MB more, and their geometric
mean 2.5 times as fast. CPython is the one that runs this script.
"""

import statistics
import sys
from pathlib import Path

from harness import (
    BenchmarkError,
    Command,
    best_time,
    duration,
    gp,
    parse_options,
    peak_kb,
)

PROGRAMS = Path(__file__).resolve().parent / "programs"
LEAST_RATIO = 1.5
LEAST_MEAN_RATIO = 2.5
MOST_EXTRA_MB = 20

# Each has a .sur, a .py and a .gp file in `programs/`, and all must print the answer.
CASES = [
    ("modular", "A modular loop, 10^7 steps", "337516"),
    ("collatz", "Collatz to 2·10^5, without memory", "22938602"),
    ("collatz_memory", "Collatz to 10^6, with memory", "524"),
    ("sieve", "A sieve in place, to 10^7", "664579"),
    (
        "partitions",
        "The table of partitions, 1000 by 1000",
        "24061467864032622473692149727991",
    ),
    ("pascal", "Pascal's rows to 2000", "311237"),
    ("appends", "10^6 appends", "1000000"),
    ("recaman", "Recamán's sequence to 10^6", "2057164"),
    ("derangements", "Filtering the permutations of 9", "133496"),
    ("calls", "A small function, 5·10^6 times", "15000003"),
    ("toads", "Toads and Frogs as a `ruleset`", "N"),
]


def megabytes(command: Command) -> float:
    return peak_kb(command.argv) / 1000


def main() -> int:
    options = parse_options("Time programs beside CPython and PARI/GP.")
    print(
        "| Program | Surmise | CPython | Ratio | PARI/GP | Ratio | Memory | CPython |"
    )
    print("|---|---:|---:|---:|---:|---:|---:|---:|")
    ratios, misses = [], []
    for stem, name, answer in (case for case in CASES if options.only in case[0]):
        path = PROGRAMS / stem
        ours = Command([options.bin, "run", f"{path}.sur"], answer)
        python = Command([sys.executable, f"{path}.py"], answer)
        pari = gp(Path(f"{path}.gp").read_text(), answer)
        try:
            times = [best_time(one, options.runs) for one in [ours, python, pari]]
            memory = [megabytes(ours), megabytes(python)]
        except BenchmarkError as error:
            print(f"{name}: {error}", file=sys.stderr)
            return 2
        ratios.append(times[1] / times[0])
        if ratios[-1] < LEAST_RATIO or memory[0] > memory[1] + MOST_EXTRA_MB:
            misses.append(name)
        peers = [f"{duration(time)} | {time / times[0]:.1f}" for time in times[1:]]
        cells = [name, duration(times[0]), *peers, *(f"{mb:.0f} MB" for mb in memory)]
        print(f"| {' | '.join(cells)} |", flush=True)
    if not ratios:
        print(f"no program has {options.only!r} in its name", file=sys.stderr)
        return 2
    mean = statistics.geometric_mean(ratios)
    if mean < LEAST_MEAN_RATIO:
        misses.append("the mean")
    version = sys.version.split()[0]
    print(f"\nGeometric mean of the ratios to CPython {version}: {mean:.1f}")
    print(f"Missed: {'; '.join(misses) or 'none'}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
