"""Times whole commands, checks their answers, and prints a table.

A subject's file builds its cases and passes them to `main`; see `core.py`.
"""

import argparse
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

RELEASE_BINARY = Path(__file__).resolve().parent.parent / "target/release/surmise"
TIMEOUT_SECONDS = 300
# A command that has used this much time is not repeated.
PATIENCE_SECONDS = 5
# Beside an earlier build, a case may take this many times as long.
MOST_SLOWDOWN = 1.1


@dataclass(frozen=True)
class Command:
    """A process, and the text that it must print, blanks at the ends aside."""

    argv: Sequence[str]
    answer: str
    stdin: str = ""
    # For a program that writes a report: the answer must be one of its lines.
    answer_file: Path | None = None
    # A process that only prepares the same input. Its time is taken off.
    baseline: "Command | None" = None


@dataclass(frozen=True)
class Case:
    """One row of the table. Every target that is given must hold."""

    name: str
    ours: Command
    rival: Command | None = None
    most_seconds: float | None = None
    least_ratio: float | None = None


class BenchmarkError(Exception):
    """A command is missing, fails, or gives the wrong answer."""


def gp(script: str, answer: str) -> Command:
    """A PARI/GP script, with enough stack that it never starts again to grow it."""
    return Command(["gp", "-q", "-f", "-s", "1G"], answer, script + "\n")


def run_once(command: Command) -> float:
    """The wall time of one run that gives the right answer."""
    program = command.argv[0]
    if shutil.which(program) is None:
        raise BenchmarkError(f"{program} is not installed or not built")
    start = time.perf_counter()
    try:
        result = subprocess.run(
            command.argv,
            input=command.stdin,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise BenchmarkError(f"{program} took over {TIMEOUT_SECONDS} s") from error
    seconds = time.perf_counter() - start
    answers = [result.stdout]
    if command.answer_file and result.returncode == 0:
        answers = command.answer_file.read_text().splitlines()
    if result.returncode != 0 or command.answer.strip() not in map(str.strip, answers):
        raise BenchmarkError(
            f"{program} exited with {result.returncode} and printed "
            f"{result.stdout[:200]!r}, not {command.answer[:200]!r}\n"
            f"{result.stderr[:500]}"
        )
    return seconds


def best_time(command: Command, runs: int) -> float:
    times = [run_once(command)]
    while len(times) < runs and sum(times) < PATIENCE_SECONDS:
        times.append(run_once(command))
    return min(times) - (best_time(command.baseline, runs) if command.baseline else 0)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def measure(case: Case, runs: int) -> tuple[list[str], bool]:
    """The cells of the case's row, and whether its targets hold."""
    ours = best_time(case.ours, runs)
    rival = best_time(case.rival, runs) if case.rival else None
    targets: dict[str, bool] = {}
    if case.most_seconds is not None:
        targets[f"under {duration(case.most_seconds)}"] = ours < case.most_seconds
    if case.least_ratio is not None:
        is_faster = rival is not None and rival / ours >= case.least_ratio
        targets[f"ratio {case.least_ratio:.3g}"] = is_faster
    holds = all(targets.values())
    beside = ["", ""] if rival is None else [duration(rival), f"{rival / ours:.1f}"]
    verdict = ("yes" if holds else "NO") if targets else ""
    return [case.name, duration(ours), *beside, ", ".join(targets), verdict], holds


def beside_earlier(case: Case, binary: str, earlier: str) -> Case:
    """The case with an earlier build of Surmise in the place of its peer."""
    argv = [earlier if word == binary else word for word in case.ours.argv]
    rival = replace(case.ours, argv=argv)
    return Case(case.name, case.ours, rival, least_ratio=1 / MOST_SLOWDOWN)


def peak_kb(command: Sequence[str]) -> int:
    """From GNU time, since a child of this process would inherit its own peak."""
    if shutil.which("time") is None:
        raise BenchmarkError("GNU time is not installed")
    timed = ["time", "--format=%M", *command]
    result = subprocess.run(
        timed, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=True
    )
    return int(result.stderr.split()[-1])


def parse_options(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--bin", default=str(RELEASE_BINARY), help="the binary to time")
    parser.add_argument("--runs", type=int, default=7, help="take the best of so many")
    parser.add_argument("--only", default="", help="run what has this in its name")
    parser.add_argument("--earlier", help="an earlier build to time in place of peers")
    return parser.parse_args()


def main(cases: Callable[[str], Iterable[Case]], rival: str = "PARI/GP") -> int:
    """Prints a Markdown table. Returns 1 for a missed target and 2 for an error.

    `cases` is given the path of the `surmise` binary.
    """
    options = parse_options(f"Time Surmise beside {rival}.")
    chosen = [case for case in cases(options.bin) if options.only in case.name]
    if not chosen:
        print(f"no case has {options.only!r} in its name", file=sys.stderr)
        return 2
    if options.earlier:
        chosen = [beside_earlier(case, options.bin, options.earlier) for case in chosen]
        rival = "Earlier"
    print(f"| Case | Surmise | {rival} | Ratio | Target | Holds |")
    print("|---|---:|---:|---:|---|---|")
    status = 0
    for case in chosen:
        try:
            cells, holds = measure(case, options.runs)
        except BenchmarkError as error:
            print(f"{case.name}: {error}", file=sys.stderr)
            status = 2
            continue
        print(f"| {' | '.join(cells)} |", flush=True)
        status = max(status, 0 if holds else 1)
    return status
