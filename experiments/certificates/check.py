#!/usr/bin/env python3
"""Checks a certificate of `toolkit solve`, using none of the toolkit's code.

Usage: python3 check.py FILE

It exits 0 if the certificate proves its outcome, 1 if it does not, and 2 if it cannot be read
or its board is too large to list. It follows the section "Format" of the README.md beside it,
and takes no short cut: a strategy is played against every reply.
"""

import gzip
import json
import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

MAX_LISTED = 30_000_000  # Cells along all the walks that are tried as lines.
MAX_FORCED_BLOCKS = 4
# For each game, the outcome if the first player can force a line, and the outcome if not.
OUTCOMES = {"ordinary": ("first-player-win", "draw"), "maker-breaker": ("maker-win", "breaker-win")}

PAIRS = [(int, int)]
OFFERS = {"finishes": [[int]], "?pairings": [PAIRS]}
PROOFS = {
    "pairing": PAIRS,
    "cover": {"pairs": PAIRS, "blocks": [[[int]]]},
    "no-drawn-filling": {"corner": str},
    "strategy": {"symmetries": [[int]], "entries": [{"own": [int], "other": [int], "play": int, **OFFERS}], **OFFERS},
}
BOX = {"shape": str, "length": int, "wrap": str, "rule": str}
LISTED = {"name": str, "length": int, "cells": [object], "lines": [[int]], "?without": [object]}

Line = frozenset[int]
Json = Any


class Rejected(Exception):
    """The certificate does not prove its outcome."""


def require(holds: object, flaw: str) -> None:
    if not holds:
        raise Rejected(flaw)


def expect(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def without_repeats(pairs: list[tuple[str, Json]]) -> Json:
    expect(len(dict(pairs)) == len(pairs), "a field is given twice")
    return dict(pairs)


def conform(value: Json, form: Json) -> None:
    """A form is a type, a list of one form, a pair, or a dict in which `?` starts an optional field."""
    if isinstance(form, dict):
        required = {name for name in form if name[0] != "?"}
        expect(type(value) is dict and required <= value.keys(), f"expected the fields {sorted(required)}")
        for name, field in value.items():
            conform(field, form[name if name in required else "?" + name])
    elif isinstance(form, (list, tuple)):
        expect(type(value) is list and (type(form) is list or len(value) == len(form)), "expected a list")
        for item in value:
            conform(item, form[0])
    elif form is not object:
        expect(type(value) is form and (form is not int or 0 <= value < 2**64), f"expected {form.__name__}")


# The board


class Board(NamedTuple):
    cells: int
    length: int
    lines: list[Line]


def sides_of(shape: str) -> list[int]:
    expect(re.fullmatch(r"[0-9]+(\^[0-9]+|(x[0-9]+){0,999})", shape), "cannot read the shape")
    side, _, dimension = shape.partition("^")
    expect(not dimension or int(dimension) <= 10**7, "too many axes")
    sides = [int(side)] * int(dimension) if dimension else [int(s) for s in shape.split("x")]
    expect(min(sides) >= 1 and max(sides) <= 10**18, "a side is from 1 to 10^18")
    return sides


def box(sides: list[int], length: int, rule: str, wrap: str) -> Board:
    """A line is `length` distinct cells p, p + v, p + 2v, ..., for a step v of the rule."""
    expect(len(sides) <= 64 and prod(sides) <= MAX_LISTED, "the board is too large to list")
    if length > prod(sides):
        return Board(prod(sides), length, [])
    walks, stride = [(0,) * length], 1
    for axis, side in enumerate(sides, start=1):
        wraps = wrap == "all" or str(axis) in wrap.split()
        reach = side // max(1, length - 1)
        steps = {"tic-tac-toe": range(-1, 2), "hales-jewett": range(2), "progression": range(-reach, reach + 1)}[rule]
        expect(side * len(steps) <= MAX_LISTED, "the board is too large to list")
        moves = [(x, v) for x in range(side) for v in steps if wraps or 0 <= x + (length - 1) * v < side]
        expect(len(walks) * len(moves) * length <= MAX_LISTED, "the board is too large to list")
        walks = [
            tuple(cell + (x + i * v) % side * stride for i, cell in enumerate(walk)) for walk in walks for x, v in moves
        ]
        stride *= side
    return Board(stride, length, [line for line in set(map(frozenset, walks)) if len(line) == length])


def flat_order(name: Json) -> tuple[int, Json]:
    """Where a cell's name sorts. The first part tells coordinates, and how many, from the rest."""
    if type(name) is str:
        is_number = re.fullmatch(r"0|-?[1-9][0-9]*", name) and -(2**63) <= int(name) < 2**63
        expect(re.fullmatch(r'[^\s,;()[\]{}"#\x00-\x1f\x7f-\x9f]+', name) and not is_number, "a word is no name")
        return 0, (1, name)
    parts = name if type(name) is list else [name]
    expect(1 <= len(parts) <= 64 and all(type(x) is int and -(2**63) <= x < 2**63 for x in parts), "bad cell")
    return (len(name), name[::-1]) if type(name) is list else (0, (0, name))


def check_name(board: Json, lines: list[Line]) -> None:
    """A listed board that is named as a box, cut or whole, must have that box's lines."""
    name, length, gone = board["name"].strip(), board["length"], board.get("without", [])
    named = [json.dumps(cell) for cell in board["cells"] + gone]
    require(len(set(named)) == len(named), "a cell is taken out, and listed again")
    if name.lower().endswith((".txt", ".csv", ".json")) or not re.match("[0-9]", name):
        return
    axes = r"( on axis [0-9]+| on axes (?:[0-9]+, )*[0-9]+ and [0-9]+)?"
    parts = re.fullmatch(rf"([^,]+)(, length {length})?(, wrapped{axes})?(?:, (hales-jewett|progression))?", name)
    if not parts:
        raise Rejected("its name starts as a box's does, and is none")
    shape = re.sub("[⁰¹²³⁴-⁹]+", lambda raised: "^" + raised[0], parts[1]).replace("×", "x")
    sides = sides_of(shape.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))
    require(bool(parts[2]) != (set(sides) == {length}), "its name has another length")
    require(prod(sides) == len(named), "it does not list the cells of its box")
    wrap = " ".join(re.findall("[0-9]+", parts[4])) if parts[4] else "all" if parts[3] else "none"
    points = [list(point[::-1]) for point in product(*map(range, sides[::-1]))]
    require({json.dumps(point) for point in points} == set(named), "it does not list the cells of its box")
    place = {tuple(cell): number for number, cell in enumerate(board["cells"])}
    whole = box(sides, length, parts[5] or "tic-tac-toe", wrap).lines
    kept = {frozenset(place.get(tuple(points[cell]), -1) for cell in line) for line in whole}
    require({line for line in kept if -1 not in line} == set(lines), "it does not list the lines of its box")


def own_board(board: Json) -> Board:
    cells, length, listed = len(board["cells"]), board["length"], board["lines"]
    lines, order = [frozenset(line) for line in listed], [flat_order(name) for name in board["cells"]]
    kinds = {kind for kind, _ in order + [flat_order(name) for name in board.get("without", [])]}
    expect(cells > 0 and len(kinds) == 1, "the cells are not written alike")
    expect(all(one < other for one, other in zip(order, order[1:])), "a cell is repeated, or out of flat order")
    expect(all(len(line) == length for line in [*listed, *lines]), "a line has another length, or repeats a cell")
    expect(all(max(line) < cells for line in lines), "a line leaves the board")
    expect(len(set(lines)) == len(lines), "a line is repeated")
    check_name(board, lines)
    return Board(cells, length, lines)


def lines_through(board: Board) -> list[list[Line]]:
    through: list[list[Line]] = [[] for _ in range(board.cells)]
    for line in board.lines:
        for cell in line:
            through[cell].append(line)
    return through


# The arguments. Each returns whether it shows that the first player can force a line.


def check_counting(argument: str, board: Board, game: str) -> bool:
    count, length, through = len(board.lines), board.length, lines_through(board)
    most = max(map(len, through))
    if argument == "no-lines":
        require(count == 0, "the board has lines")
    elif argument == "erdos-selfridge":
        require((count + most).bit_length() <= length, "there are too many lines")
    elif argument == "short-lines":
        require(length == 1 <= most or length == 2 <= most, "no cell is a line, or on two lines of two cells")
    else:
        expect(argument == "beck", "unknown argument")
        require(game == "maker-breaker" and length >= 2 and count > 0, "Beck's criterion does not apply")
        overlap = max(
            max(Counter(other for line in lines for other in line if other != cell).values(), default=0)
            for cell, lines in enumerate(through)
        )
        require(8 * count > 2**length * overlap * board.cells, "there are too few lines for each cell")
    return argument in ("short-lines", "beck")


@cache
def attacker_takes_segment(segments: frozenset[Line]) -> bool:
    """With the attacker to move. Each segment is unblocked, and lists the cells still free."""
    if frozenset() in segments:
        return True
    for cell in frozenset().union(*segments):
        left = frozenset(segment - {cell} for segment in segments)
        replies = frozenset().union(*left)
        if all(attacker_takes_segment(frozenset(s for s in left if reply not in s)) for reply in replies):
            return True
    return False


def check_cover(pairs: Json, blocks: Json, board: Board) -> bool:
    used = [cell for pair in pairs for cell in pair]
    for block in blocks:
        # Numbering the cells lets the cache serve all blocks of one pattern.
        cells = list(dict.fromkeys(cell for segment in block for cell in segment))
        require(len(cells) <= 16, "a block has over 16 cells")
        numbered = frozenset(frozenset(map(cells.index, segment)) for segment in block)
        require(not attacker_takes_segment(numbered), "the first player can take a segment of a block")
        used += cells
    require(len(set(used)) == len(used), "a cell is used twice")
    require(all(cell < board.cells for cell in used), "a cell is off the board")
    through, segments = lines_through(board), pairs + [segment for block in blocks for segment in block]
    served = {line for segment in segments for line in through[segment[0]] if line.issuperset(segment)}
    require(len(served) == len(board.lines), "a line holds no pair or segment")
    return False


def can_fill(lacking: list[tuple[int, Line]]) -> bool:
    """Whether a filling completes no line. Each item is a player, and the cells that an open line lacks."""
    if not lacking:
        return True
    _, cells = min(lacking, key=lambda item: len(item[1]))
    if not cells:
        return False
    cell = min(cells)
    return any(
        can_fill([(player, rest - {cell}) for player, rest in lacking if player == taker or cell not in rest])
        for taker in (0, 1)
    )


def check_corner(corner: list[int], sides: list[int], length: int, rule: str) -> bool:
    require(len(corner) <= min(len(sides), 64) and prod(corner) <= 100, "the corner is too large")
    longest_first = zip(sorted(corner, reverse=True), sorted(sides, reverse=True))
    require(all(need <= room for need, room in longest_first), "the corner does not fit")
    lines = box(corner, length, rule, "none").lines
    require(not can_fill([(player, line) for player in (0, 1) for line in lines]), "the corner has a drawn filling")
    return True


# Strategies. Here a set of cells is an integer, with one bit for each cell.


def bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def members(cells: int) -> list[int]:
    found = []
    while cells:
        found.append(cells.bit_length() - 1)
        cells ^= 1 << found[-1]
    return found


def threats(lines: list[int], marks: int, opposed: int) -> int:
    """The free cells at which the player with these marks would complete one of the lines."""
    found = 0
    for line in lines:
        if not line & opposed:
            lacking = line & ~marks
            if lacking & (lacking - 1) == 0:  # It has one bit at most.
                found |= lacking
    return found


class Position(NamedTuple):
    own: int
    other: int
    own_threats: int
    other_threats: int


class Strategy:
    def __init__(self, strategy: Json, board: Board, game: str, is_win: bool) -> None:
        self.strategy, self.board, self.is_win = strategy, board, is_win
        self.lines = [bits(line) for line in board.lines]
        through = [[bits(line) for line in lines] for lines in lines_through(board)]
        # The lines with which each side can win, in all and through each cell. Breaker has none.
        self.own_lines = self.lines if game == "ordinary" or is_win else []
        self.other_lines = self.lines if game == "ordinary" or not is_win else []
        self.own_through = through if self.own_lines else [[]] * board.cells
        self.other_through = through if self.other_lines else [[]] * board.cells
        self.symmetries = [list(range(board.cells)), *strategy["symmetries"]]
        self.entries: set[tuple[int, int]] = set()

    def check(self) -> None:
        for image in self.symmetries:
            require(sorted(image) == self.symmetries[0], "a symmetry is no permutation")
            moved = {bits(image[cell] for cell in line) for line in self.board.lines}
            require(moved == set(self.lines), "a symmetry does not map lines to lines")
        for entry in self.strategy["entries"]:
            cells = [*entry["own"], *entry["other"], entry["play"]]
            require(len(set(cells)) == len(cells) and max(cells) < self.board.cells, "an entry has a bad cell")
            self.entries.add((bits(entry["own"]), bits(entry["other"])))
        # An entry leans only on entries with more marks. So if each holds, all are true, by induction.
        for number, entry in enumerate(self.strategy["entries"], start=1):
            at, play = self.position(bits(entry["own"]), bits(entry["other"])), entry["play"]
            holds = at.own_threats >> play & 1 or self.meets_every_reply(self.after_own(at, play), entry)
            require(holds, f"entry {number} does not answer every reply")
        first_turn = self.is_answered if self.is_win else self.meets_every_reply
        require(first_turn(self.position(0, 0), self.strategy), "the owner's first turn is not answered")

    def position(self, own: int, other: int) -> Position:
        for lines, marks in (self.own_lines, own), (self.other_lines, other):
            require(all(line & marks != line for line in lines), "an entry's game is already over")
        return Position(own, other, threats(self.own_lines, own, other), threats(self.other_lines, other, own))

    def after_own(self, at: Position, cell: int) -> Position:
        own = at.own | 1 << cell
        made = threats(self.own_through[cell], own, at.other)
        return Position(own, at.other, at.own_threats & ~own | made, at.other_threats & ~own)

    def after_other(self, at: Position, cell: int) -> Position:
        other = at.other | 1 << cell
        made = threats(self.other_through[cell], other, at.own)
        return Position(at.own, other, at.own_threats & ~other, at.other_threats & ~other | made)

    def is_free(self, at: Position, cell: int) -> bool:
        return cell < self.board.cells and not (at.own | at.other) >> cell & 1

    def meets_every_reply(self, at: Position, offers: Json, blocks: int = MAX_FORCED_BLOCKS) -> bool:
        replies = [cell for cell in range(self.board.cells) if self.is_free(at, cell)]
        if at.other_threats or (self.is_win and not replies):
            return False
        return all(self.is_answered(self.after_other(at, reply), offers, blocks) for reply in replies)

    def is_answered(self, at: Position, offers: Json, blocks: int = MAX_FORCED_BLOCKS) -> bool:
        """With the owner to move: the manual's six rules, in order."""
        if at.own_threats or any(self.finish_wins(at, finish) for finish in offers["finishes"]) or self.has_entry(at):
            return True
        if not self.is_win:
            # The free cells of each line on which the owner has no mark.
            live = [line & ~at.other for line in self.lines if not line & at.own]
            weight = sum(2 ** (self.board.length - len(members(line))) for line in live)
            is_light = weight.bit_length() <= self.board.length
            return is_light or any(self.pairing_holds(at, live, pairs) for pairs in offers.get("pairings", []))
        if not at.other_threats or blocks == 0:
            return False
        return self.meets_every_reply(self.after_own(at, members(at.other_threats)[0]), offers, blocks - 1)

    def finish_wins(self, at: Position, finish: list[int]) -> bool:
        for cell in finish:
            if at.own >> min(cell, self.board.cells) & 1:
                continue
            if not self.is_free(at, cell):
                return False
            at = self.after_own(at, cell)
            if at.other_threats or not at.own_threats:
                return False
            at = self.after_other(at, at.own_threats.bit_length() - 1)
            if at.own_threats:
                return True
        return False

    def has_entry(self, at: Position) -> bool:
        own, other = members(at.own), members(at.other)
        images = ((bits(image[c] for c in own), bits(image[c] for c in other)) for image in self.symmetries)
        return any(image in self.entries for image in images)

    def pairing_holds(self, at: Position, live: list[int], pairs: list[list[int]]) -> bool:
        listed: set[int] = set()
        for one, other in pairs:
            if one != other and not listed & {one, other} and self.is_free(at, one) and self.is_free(at, other):
                live = [line for line in live if not line >> one & line >> other & 1]
            listed |= {one, other}
        # One move must block all the lines that hold no pair.
        return not live or any(all(line >> cell & 1 for line in live) for cell in members(live[0]))


# The certificate


def check(certificate: Json) -> None:
    version, described, proof = certificate["version"], certificate["board"], certificate["proof"]
    expect(certificate["format"] == "toolkit-certificate" and version in (1, 2), "unknown format or version")
    [(kind, content)] = ({proof: {}} if isinstance(proof, str) else proof).items()
    is_box = version == 1 or "shape" in described
    form: dict[str, object] = {"format": str, "version": int, "board": BOX if is_box else LISTED, "outcome": str}
    form |= {"proof": {kind: PROOFS[kind]} if kind in PROOFS else str} | ({"game": str} if version == 2 else {})
    conform(certificate, form)
    game = certificate.get("game", "ordinary")
    win, no_win = OUTCOMES[game]
    expect(1 <= described["length"] <= 10**18, "the length is from 1 to 10^18")
    if is_box:
        sides, length, rule, wrap = sides_of(described["shape"]), *map(described.get, ("length", "rule", "wrap"))
        axes = [] if wrap in ("none", "all") else wrap.split()
        known_axes = {str(axis + 1) for axis in range(len(sides))}
        expect(wrap.strip() and known_axes.issuperset(axes), "unknown axis to wrap")
        expect(rule in ("tic-tac-toe", "hales-jewett", "progression"), "unknown rule")
        expect(wrap == "none" or rule == "tic-tac-toe", "only tic-tac-toe wraps")

    if kind == "no-drawn-filling":
        require(is_box, "a board of own lines has no corner")
        first_wins = check_corner(sides_of(content["corner"]), sides, length, rule)
    else:
        board = box(sides, length, rule, wrap) if is_box else own_board(described)
        if kind == "pairing":
            first_wins = check_cover(content, [], board)
        elif kind == "cover":
            first_wins = check_cover(content["pairs"], content["blocks"], board)
        elif kind == "strategy":
            first_wins = certificate["outcome"] == win
            Strategy(content, board, game, first_wins).check()
        else:
            first_wins = check_counting(kind, board, game)
    require(certificate["outcome"] == (win if first_wins else no_win), "its argument shows another outcome")


def main(path: str) -> int:
    try:
        with (gzip.open if path.lower().endswith(".gz") else open)(path, "rb") as file:
            certificate = json.loads(file.read(), object_pairs_hook=without_repeats)
        json.dumps(certificate, ensure_ascii=False).encode()  # Half of a surrogate pair is no text.
        check(certificate)
    except Rejected as flaw:
        print(f"rejected: {flaw}")
        return 1
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError) as fault:
        print(f"cannot check {path}: {fault!r}", file=sys.stderr)
        return 2
    game = certificate.get("game", "ordinary")
    board = {key: value for key, value in certificate["board"].items() if key not in ("cells", "lines")}
    print(f"valid: {certificate['outcome']}, in the {game} game on {json.dumps(board, ensure_ascii=False)}")
    return 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    sys.exit(main(sys.argv[1]))
