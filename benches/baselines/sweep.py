"""100,000 boards to CSV, with exact ratios, in plain Python. Usage: sweep.py OUT.csv"""

import csv
import sys
from fractions import Fraction
from itertools import product


def count(side, dimension, length):
    choices = side + 2 * max(side - length + 1, 0)
    return (choices**dimension - side**dimension) // 2


def columns(numerator, denominator):
    if denominator == 0:
        return [None] * 3
    return [format(numerator / denominator, ".6g"), *Fraction(numerator, denominator).as_integer_ratio()]


def row(side, dimension, length):
    cells, here, below = side**dimension, count(side, dimension, length), count(side, dimension - 1, length)
    return [side, dimension, length, cells, here] + columns(here, cells) + columns(here, below)


with open(sys.argv[1], "w", newline="") as file:
    csv.writer(file).writerows(row(*board) for board in product(range(2, 102), range(1, 101), range(2, 12)))
