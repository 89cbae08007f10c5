"""Polynomials, matrices and series: `python3 benches/algebra.py`.

It needs python-flint. Each program makes the same input, and the time of a run that
only does that is taken off, so that neither start-up nor parsing counts.
"""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

from harness import Case, Command, gp, main, parse_options, peak_kb

MODULUS = 1000003
LARGE_PRIME = 10**9 + 7
APERY_MOST_KB = 1_000_000
APERY = (
    "S = shift(n); "
    "L = (n + 2)^3*S^2 - (2*n + 3)*(17*n^2 + 51*n + 39)*S + (n + 1)^3; "
    f"solution_term(L, [1, 5], 10^6) mod {LARGE_PRIME}"
)


@dataclass(frozen=True)
class Script:
    """What makes the input, and the expression whose value is the answer."""

    setup: str
    answer: str


# Pseudorandom coefficients from -100 to 100, and monic polynomials of degree d.
OURS = (
    f"c(i, s) = ((s*i^2 + 7919*i + s)^3 mod {MODULUS}) mod 201 - 100; "
    "p(d, s) = x^d + sum(c(i, s)*x^i, i = 0..d - 1); "
)
PARI = (
    f"c(i, s) = ((s*i^2 + 7919*i + s)^3 % {MODULUS}) % 201 - 100;\n"
    "p(d, s) = x^d + Polrev(vector(d, i, c(i - 1, s)));\n"
)
FLINT = (
    "from flint import *\nctx.cap = 10**6\n"
    f"c = lambda i, s: (s*i*i + 7919*i + s)**3 % {MODULUS} % 201 - 100\n"
    "p = lambda d, s: fmpz_poly([c(i, s) for i in range(d)] + [1])\n"
)
# PARI/GP does not finish this within the harness's time, so it gets fewer terms.
TOO_SLOW_IN_PARI = "exp(exp(x) - 1) to 2,000 terms"


def bell_number(n: int) -> tuple[Script, Script, Script]:
    return (
        Script(
            f"n = {n}",
            f"(n!*coefficient(series(exp(exp(x) - 1), x, n + 1), x, n)) mod {MODULUS}",
        ),
        Script(
            f"n = {n}",
            f"n!*polcoef(exp(exp(x + O(x^(n + 1))) - 1), n) % {MODULUS}",
        ),
        Script(
            f"n = {n}; x = fmpq_series([0, 1], prec=n + 1)",
            f"(fmpz.fac_ui(n)*(x.exp() - 1).exp()[n]).p % {MODULUS}",
        ),
    )


TASKS = {
    "gcd at degree 10^4, 10 times": (
        Script(
            "g = p(5000, 1); a = g*p(5000, 2); b = g*p(5000, 3)",
            "sum(degree(gcd(a, b), x), k = 1..10)",
        ),
        Script(
            "g = p(5000, 1); a = g*p(5000, 2); b = g*p(5000, 3)",
            "sum(k = 1, 10, poldegree(gcd(a, b)))",
        ),
        Script(
            "g = p(5000, 1); a = g*p(5000, 2); b = g*p(5000, 3)",
            "sum(a.gcd(b).degree() for k in range(10))",
        ),
    ),
    "factor x^1155 - 1": (
        Script("f = x^1155 - 1", "len(factor(f))"),
        Script("f = x^1155 - 1", "#factor(f)[, 1]"),
        Script("f = fmpz_poly([0, 1])**1155 - 1", "len(f.factor()[1])"),
    ),
    "factor 5 products of two polynomials of degree 300": (
        Script(
            "F = seq(p(300, s)*p(300, s + 5), s = 1..5)",
            "sum(len(factor(f)), f in F)",
        ),
        Script(
            "F = vector(5, s, p(300, s)*p(300, s + 5))",
            "sum(s = 1, 5, #factor(F[s])[, 1])",
        ),
        Script(
            "F = [p(300, s)*p(300, s + 5) for s in range(1, 6)]",
            "sum(len(f.factor()[1]) for f in F)",
        ),
    ),
    "determinant of order 200, 10 times": (
        Script(
            "M = seq(seq(c(200*i + j, 1), j = 1..200), i = 1..200)",
            f"sum(det(M), k = 1..10) mod {MODULUS}",
        ),
        Script(
            "M = matrix(200, 200, i, j, c(200*i + j, 1))",
            f"sum(k = 1, 10, matdet(M)) % {MODULUS}",
        ),
        Script(
            "M = fmpz_mat(200, 200, [c(201 + i, 1) for i in range(40000)])",
            f"sum(M.det() for k in range(10)) % {MODULUS}",
        ),
    ),
    "inverse of Euler's series to 10^5 terms": (
        Script(
            "s = series(sum((-1)^abs(k)*x^(k*(3*k - 1)/2), k = -260..260), x, 10^5)",
            f"coefficient(1/s, x, 99999) mod {MODULUS}",
        ),
        Script(
            "s = eta(x + O(x^100000))",
            f"polcoef(1/s, 99999) % {MODULUS}",
        ),
        Script(
            "e = {k*(3*k - 1)//2: (-1)**abs(k) for k in range(-260, 261)}\n"
            "s = fmpz_series([e.get(i, 0) for i in range(10**5)], prec=10**5)",
            f"(1/s)[99999] % {MODULUS}",
        ),
    ),
    "exp(exp(x) - 1) to 500 terms": bell_number(500),
    TOO_SLOW_IN_PARI: bell_number(2000),
}


def ours(surmise: str, script: Script, answer: str) -> Command:
    def printing(expression: str, answer: str) -> Command:
        source = f"{OURS}{script.setup}; {expression}"
        return Command([surmise, "eval", source], answer)

    return replace(printing(script.answer, answer), baseline=printing("0", "0"))


def pari(script: Script, answer: str) -> Command:
    def printing(expression: str, answer: str) -> Command:
        return gp(f"{PARI}{script.setup};\nprint({expression})", answer)

    return replace(printing(script.answer, answer), baseline=printing("0", "0"))


def flint(script: Script, answer: str) -> Command:
    def printing(expression: str, answer: str) -> Command:
        source = f"{FLINT}{script.setup}\nprint({expression})"
        return Command([sys.executable, "-c", source], answer)

    return replace(printing(script.answer, answer), baseline=printing("0", "0"))


def cases(surmise: str) -> Iterator[Case]:
    """FLINT gives the answer that the others must print."""
    for name, (own, in_gp, in_flint) in TASKS.items():
        if parse_options("").only not in name:
            continue
        argv = flint(in_flint, "").argv
        answer = subprocess.run(argv, capture_output=True, text=True, check=True).stdout
        command = ours(surmise, own, answer)
        if name != TOO_SLOW_IN_PARI:
            yield Case(f"{name}, PARI/GP", command, pari(in_gp, answer), least_ratio=1)
        yield Case(f"{name}, FLINT", command, flint(in_flint, answer), None, 1 / 3)
    # By the recurrence in residues. The prime is beyond 10^6, so it divides no index.
    before, last = 1, 5
    for n in range(2, 10**6 + 1):
        top = (2 * n - 1) * (17 * n * n - 17 * n + 5) * last - (n - 1) ** 3 * before
        before, last = last, top * pow(n, -3, LARGE_PRIME) % LARGE_PRIME
    far_term = Command([surmise, "eval", APERY], str(last))
    yield Case("Apery's number 10^6", far_term, most_seconds=15)


def memory() -> int:
    options = parse_options("")
    if options.only not in "Apery's number 10^6":
        return 0
    peak = peak_kb([options.bin, "eval", APERY])
    print(f"\nApery's number 10^6 takes {peak // 1000} MB; the target is under 1 GB.")
    return int(peak >= APERY_MOST_KB)


if __name__ == "__main__":
    sys.exit(max(main(cases, "Peer"), memory()))
