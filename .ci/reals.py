"""Compares every digit that `toolkit count` gives for seeded real expressions with mpmath."""

import json
import random
import subprocess
import sys
from decimal import Decimal
from typing import Any

import mpmath

mpmath.mp.dps = 1500
SEEDED = 150
DIMENSIONS = (2, 40, 300)
CANCELLING = [
    "sqrt(lines + 1) - sqrt(lines)",
    "log(lines + 1) - log(lines)",
    "exp(1 / lines) - 1",
    "log(lines) - n * log(5) + log(2)",
    "(1 + 1 / n) ** (n + 1 / 2) - exp(1)",
    "exp(pi * sqrt(163)) - 640320 ** 3 - 744",
]


def positive(chance: random.Random, depth: int) -> str:
    """An expression that is over 0, in a notation that Python shares."""
    if depth == 0:
        return chance.choice(["lines", "cells", "n", "pi", f"(n / {chance.randint(2, 99)})"])
    x, y = positive(chance, depth - 1), positive(chance, chance.randrange(depth))
    power = f"({chance.randint(-9, 9)} / {chance.randint(2, 7)})"
    forms = [f"sqrt({x})", f"log(2 + {x})", f"log(2 + {x}, 3 + {y})", f"exp(9 / (1 + {x}))"]
    return chance.choice([*forms, f"({x} + {y})", f"({x} * {y})", f"({x} / {y})", f"({x} ** {power})"])


def expected(expression: str, dimension: int) -> Any:
    n = mpmath.mpf(dimension)
    names = {"n": n, "cells": 3**n, "lines": (5**n - 3**n) / 2, "one": mpmath.mpf(1)}
    # Python would divide two whole numbers in floating point.
    return eval(expression.replace(" / ", " * one / "), vars(mpmath) | names)


def is_right(value: str | dict[str, Any], truth: Any) -> bool:
    if isinstance(value, str):
        return bool(mpmath.almosteq(mpmath.mpf(value), truth, 10**-300, 0))
    last_place = mpmath.mpf(10) ** int(Decimal(value["decimal"]).as_tuple().exponent)
    # The slack is for an exact value at a tie.
    return bool(abs(mpmath.mpf(value["decimal"]) - truth) <= last_place * (0.5 + 2**-50))


def main() -> None:
    chance = random.Random(1)
    seeded = [f"{positive(chance, 3)} - 1 / 1009 * {positive(chance, 2)}" for _ in range(SEEDED)]
    compared = 0
    for expression in CANCELLING + seeded:
        sweep = ["--side=3", "--dimension=" + ", ".join(map(str, DIMENSIONS))]
        command = [sys.argv[1], "count", *sweep, f"--column=value={expression}", "--metrics=value", "--json"]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        for row, dimension in zip(json.loads(output)["rows"], DIMENSIONS, strict=True):
            truth = expected(expression, dimension)
            if not is_right(row["value"], truth):
                sys.exit(f"{expression} at n = {dimension}: {row['value']}, not {mpmath.nstr(truth, 30)}")
            compared += 1
    print(f"{compared} values agree with mpmath")


if __name__ == "__main__":
    main()
