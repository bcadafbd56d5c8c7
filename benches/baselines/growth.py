"""The growth report's four charts and table, with matplotlib and jinja2. Usage: growth.py FOLDER"""

import math
import os
import sys

import jinja2
from matplotlib.figure import Figure

FOLDER = sys.argv[1]
DIMENSIONS = list(range(1, 31))
os.makedirs(FOLDER, exist_ok=True)

split = [[math.comb(n, delta) * 2**delta * 3 ** (n - delta) // 2 for delta in range(1, n + 1)] for n in DIMENSIONS]
lines = [sum(parts) for parts in split]
cells = [3**n for n in DIMENSIONS]
per_cell = [top / bottom for top, bottom in zip(lines, cells)]
growth = [math.nan] + [top / bottom for top, bottom in zip(lines[1:], lines)]


def blank(label):
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    return figure, figure.add_subplot(xlabel="dimension", ylabel=label)


for name, scale, curves in [
    ("count", "log", {"lines": lines, "cells": cells}),
    ("ratio", "log", {"lines per cell": per_cell}),
    ("growth", "linear", {"growth": growth}),
]:
    figure, plot = blank(name)
    for label, values in curves.items():
        plot.plot(DIMENSIONS, list(map(float, values)), "o-", label=label)
    plot.set_yscale(scale)
    plot.grid()
    plot.legend()
    figure.savefig(f"{FOLDER}/{name}.svg")

figure, plot = blank("Δ")
shares = [[part / sum(parts) for part in parts] + [math.nan] * (30 - len(parts)) for parts in split]
figure.colorbar(plot.imshow(list(zip(*shares)), origin="lower", aspect="auto"), label="share")
figure.savefig(f"{FOLDER}/shares.svg")

TABLE = "{% for row in rows %}| {{ row | join(' | ') }} |\n{% endfor %}"
jinja2.Template(TABLE).stream(rows=zip(DIMENSIONS, cells, lines, per_cell, growth)).dump(f"{FOLDER}/report.md")
