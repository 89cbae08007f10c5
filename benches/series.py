"""Asymptotic constants, diagonals and integrals: `python3 benches/series.py`."""

import subprocess
import sys
from collections.abc import Iterator

from harness import Case, Command, gp, main

APERY = "sum(binomial(n, k)^2*binomial(n + k, k)^2, k = 0..n)"
DIAGONAL = "coefficient(coefficient(coefficient(1/(1 - x - y - z), x, n), y, n), z, n)"
# Each from 0 to 1. Both programs read these.
INTEGRANDS = ["exp(-x^2)", "sin(x^2)*log(2 + x)", "1/sqrt(1 + x^4)"]


def scaled(value: str, digits: int) -> str:
    return f"floor(10^{digits}*({value}))"


def by_pari(value: str, digits: int) -> Command:
    """PARI/GP gives the answer that Surmise must print."""
    script = f"default(realprecision, {digits + 10}); print({scaled(value, digits)})"
    command = gp(script, "")
    run = subprocess.run(
        command.argv, input=command.stdin, capture_output=True, text=True, check=True
    )
    return gp(script, run.stdout.strip())


def cases(surmise: str) -> Iterator[Case]:
    answer = by_pari("(1 + sqrt(2))^2/(2^(9/4)*Pi^(3/2))", 1000).answer
    constant = scaled(f"asymptotics({APERY}, n).constant", 1000)
    ours = Command([surmise, "eval", constant], answer)
    yield Case("1,000 digits of the constant of Apery's numbers", ours, most_seconds=5)

    source = f"recurrence({DIAGONAL}, n).coefficients"
    ours = Command([surmise, "eval", source], "[n^2, -27*n^2 + 27*n - 6]")
    yield Case("the diagonal of 1/(1 - x - y - z)", ours, most_seconds=1)

    for integrand in INTEGRANDS:
        rival = by_pari(f"intnum(x = 0, 1, {integrand})", 100)
        source = scaled(f"integral({integrand}, x = 0..1)", 100)
        ours = Command([surmise, "eval", source], rival.answer)
        yield Case(f"100 digits of {integrand}", ours, rival, least_ratio=1 / 5)


if __name__ == "__main__":
    sys.exit(main(cases))
