"""Counts with Ganak, a model counter, given a clause for each line and mark.

Usage: ganak.py drawn|line-free CELLS FILE, where FILE has the flat indices of a line on each row.
Ganak has no constraint on the number of X, so for drawn boards it counts every colouring with no line.
"""

import sys
from pathlib import Path

import pyganak  # type: ignore[import-not-found]


def main(question: str, cells: int, lines: Path) -> None:
    counter = pyganak.Counter()
    counter.new_vars(cells)
    for row in lines.read_text().splitlines():
        line = [int(cell) + 1 for cell in row.replace(",", " ").split()]
        counter.add_clause([-cell for cell in line])
        if question == "drawn":
            counter.add_clause(line)
    print(counter.count())


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
