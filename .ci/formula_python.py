"""Runs the Python that `toolkit formula` prints, and compares it with `toolkit count`."""

import json
import math
import subprocess
import sys
from fractions import Fraction
from typing import Any

FAMILIES = [
    ("lines", "--side 2..7 --dimension 1..5"),
    ("lines", "--side 3 --dimension 1..40"),
    ("lines", "--side 2..7 --dimension 1..5 --length 2..side"),
    ("lines", "--side 2..9 --dimension 1..4 --length 5"),
    ("lines", "--side 3..7 --dimension 1..5 --wrap all"),
    ("lines", "--side 2..7 --dimension 1..5 --rule hales-jewett"),
    ("lines", "--side 3..9 --dimension 1..3 --length 3 --rule progression"),
    ("lines", "--sides w=1..8,h=1..8 --length 4"),
    ("directions", "--side 2..5 --dimension 1..5"),
    ("lines_per_cell", "--side 2..5 --dimension 1..40"),
    ("growth", "--side 3 --dimension 2..40"),
    ("growth", "--side 3..6 --dimension 2..6 --wrap all"),
    ("growth", "--side 3..6 --dimension 2..6 --wrap 1"),
    ("lines_per_cell_growth", "--side 2..5 --dimension 2..6"),
    ("collinear_sets", "--side 2..5 --dimension 1..4 --length 2"),
]


def run(command: str, metric: str, flags: str) -> Any:
    flag = "--metrics" if command == "count" else "--metric"
    arguments = [sys.argv[1], command, flag, metric, *flags.split(), "--json"]
    return json.loads(subprocess.run(arguments, check=True, capture_output=True).stdout)


def exact(value: str | dict[str, str]) -> Fraction:
    if isinstance(value, str):
        return Fraction(value)
    return Fraction(int(value["numerator"]), int(value["denominator"]))


def main() -> None:
    for metric, flags in FAMILIES:
        python = run("formula", metric, flags)["python"]
        for row in run("count", metric, flags)["rows"]:
            letters = {"a": row["side"], "n": row["dimension"], "k": row["length"]}
            value = eval(python, {**vars(math), "Fraction": Fraction, **row, **letters})
            if isinstance(value, float) or value != exact(row[metric]):
                sys.exit(f"{python} gives {value} on {row}")
    print(f"The Python of {len(FAMILIES)} formulas gives the counts.")


main()
