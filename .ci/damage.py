"""Damages certificates at random, and sees that check.py refuses each one that `solve --verify` does.

Usage: damage.py TOOLKIT CERTIFICATE...
"""

import contextlib
import copy
import io
import json
import random
import runpy
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

TRIALS = 300
CHECK = runpy.run_path(str(Path(__file__).parent.parent / "experiments/certificates/check.py"))["main"]
STRANGERS = [None, True, -1, 0, 1, 2, 1.0, 2**64, "", "7", "a b", "\ud800", "4\u00b3", "+3^2", "all", [], {}, [[]], [0]]


def places(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    """The way to each part of a JSON value. Only the ends of a long list are taken."""
    if isinstance(value, dict):
        keys = list(value)
    else:
        keys = sorted({0, len(value) - 1}) if isinstance(value, list) and value else []
    for key in keys:
        yield (*path, key)
        yield from places(value[key], (*path, key))


def damaged(certificate: Any, chance: random.Random) -> Any:
    result = holder = copy.deepcopy(certificate)
    *way, key = chance.choice(list(places(result)))
    for step in way:
        holder = holder[step]
    action = chance.randrange(6)
    if action == 0:
        del holder[key]
    elif action == 1 and isinstance(holder, list):
        holder.insert(chance.randrange(len(holder) + 1), holder[key])
    elif action == 1:
        holder[chance.choice(["game", "without", "pairings", "shape", "extra"])] = chance.choice(STRANGERS)
    elif action == 2 and isinstance(holder, list):
        holder.reverse()
    else:
        holder[key] = chance.choice(STRANGERS)
    return result


def main(toolkit: str, *files: str) -> None:
    chance, file = random.Random(49), Path("damaged.json")
    statuses: Counter[int] = Counter()
    for name in files:
        certificate = json.loads(Path(name).read_text(encoding="utf-8"))
        for _ in range(TRIALS):
            file.write_text(json.dumps(damaged(certificate, chance)))
            ours = subprocess.run([toolkit, "solve", "--verify", file], capture_output=True, check=False)
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                theirs = CHECK(str(file))
            statuses[ours.returncode] += 1
            if ours.returncode not in (0, 1, 2) or (ours.returncode != 0 and theirs == 0):
                sys.exit(f"check.py gave {theirs}, and --verify gave {ours}, on\n{file.read_text()[:2000]}")
    if len(statuses) < 3:
        sys.exit(f"the damage should give each exit status, and gave {statuses}")
    print(f"check.py refuses all that --verify does: {dict(statuses)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
