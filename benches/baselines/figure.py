"""The two-part figure of experiments/many-dimensions.md, as one would script it with matplotlib.

Usage: figure.py STEM. It writes STEM.svg.
"""

import sys
from math import comb

import matplotlib.pyplot as plt  # type: ignore[import-not-found]
import numpy as np  # type: ignore[import-not-found]


def main(stem: str) -> None:
    plt.rcParams.update({"font.family": "STIXGeneral", "mathtext.fontset": "stix", "font.size": 9})
    figure, (left, right) = plt.subplots(1, 2, figsize=(6.3, 2.6), layout="constrained")
    dimensions, between = range(1, 13), np.linspace(1, 12, 129)
    left.semilogy(dimensions, [(5**n - 3**n) / 2 / 3**n for n in dimensions], "ko", label="exact")
    left.plot(between, (5 / 3) ** between / 2, "k", label=r"$\frac{1}{2}(5/3)^n$")
    left.axhline(1, color="k", linestyle=":")
    left.annotate("lines overtake cells", (3, 49 / 27), (5, 49 / 27), arrowprops={"arrowstyle": "->"})
    left.set(xlabel="dimension", ylabel="lines per cell")
    left.legend(frameon=False)
    deltas, between = range(1, 31), np.linspace(1, 30, 129)
    right.bar(deltas, [comb(30, d) * 2**d * 3 ** (30 - d) / (5**30 - 3**30) for d in deltas], color="0.75")
    right.plot(between, np.exp(-((between - 12) ** 2) / 14.4) / np.sqrt(14.4 * np.pi), "k")
    right.set(xlabel="Δ, coordinates that vary", ylabel="share of the lines")
    figure.savefig(f"{stem}.svg")


if __name__ == "__main__":
    main(sys.argv[1])
