"""Partitions, Bernoulli numbers and factoring: `python3 benches/number_theory.py`."""

import subprocess
import sys
from collections.abc import Iterator

from harness import Case, Command, gp, main

# Surmise may take three times as long as PARI/GP.
LEAST_RATIO = 1 / 3
# Or it may take any share of this, where starting the process counts for much.
QUICK_SECONDS = 0.05
MODULUS = "(10^18 + 9)"


def beside_gp(
    surmise: str, name: str, ours: str, theirs: str, quick: bool = False
) -> Case:
    """Both must print what PARI/GP does."""
    script = f"print({theirs})"
    rival = gp(script, "")
    answer = subprocess.run(
        rival.argv, input=rival.stdin, capture_output=True, text=True, check=True
    ).stdout
    return Case(
        name,
        Command([surmise, "eval", ours], answer),
        gp(script, answer),
        most_seconds=QUICK_SECONDS if quick else None,
        least_ratio=None if quick else LEAST_RATIO,
    )


def factoring(surmise: str, p: int, q: int) -> Case:
    """For primes p < q."""
    return Case(
        f"factor {len(str(p * q))} digits",
        Command([surmise, "eval", f"factor({p * q})[1][1]"], str(p)),
        gp(f"print(factor({p * q})[1, 1])", str(p)),
        least_ratio=LEAST_RATIO,
    )


def cases(surmise: str) -> Iterator[Case]:
    for n, quick in [("10^6", True), ("10^8", False)]:
        ours, theirs = f"partitions({n}) mod {MODULUS}", f"numbpart({n}) % {MODULUS}"
        yield beside_gp(surmise, f"partitions({n})", ours, theirs, quick)
    yield beside_gp(
        surmise,
        "partitions up to 10^4",
        f"sum(partitions(n), n = 0..10^4) mod {MODULUS}",
        f"sum(n = 0, 10^4, numbpart(n)) % {MODULUS}",
    )
    for n in ["10^4", "10^5"]:
        ours = f"numerator(bernoulli({n})) mod {MODULUS}"
        theirs = f"numerator(bernfrac({n})) % {MODULUS}"
        yield beside_gp(surmise, f"bernoulli({n})", ours, theirs)
    yield beside_gp(
        surmise,
        "Bernoulli numbers up to 5000",
        f"sum(numerator(bernoulli(2*n)), n = 0..2500) mod {MODULUS}",
        f"vecsum(apply(numerator, bernvec(2500))) % {MODULUS}",
    )
    yield factoring(surmise, 9115846098541063670870293, 9845250058188578237969081)
    yield factoring(
        surmise, 700211755377867243807652253269, 740674930325581684997903914313
    )
    yield factoring(
        surmise,
        60973856722307834725318331621434501,
        77340877320278890582792728620487427,
    )


if __name__ == "__main__":
    sys.exit(main(cases))
