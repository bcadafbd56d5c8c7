"""Puts seeded values into seeded places with `fill`, and compares what each real reader gets.

Usage: read_back.py TOOLKIT. pandoc, pdflatex, pdftotext and typst must be on the PATH.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

TOOLKIT = Path(sys.argv[1]).resolve()
RANDOM = random.Random(29)
# A call, and its value where the side a is 7.
Value = tuple[str, Fraction]
# A host's text with @ for the call, and the same in Python.
Place = tuple[str, str]
Case = tuple[str, Fraction]


def whole() -> Value:
    """From ((a + 2)^n - a^n)/2, or a negative number."""
    a, n = RANDOM.randint(2, 6), RANDOM.randint(2, 9)
    lines = Fraction((a + 2) ** n - a**n, 2)
    call = f"lines(board='{a}^{n}')"
    return RANDOM.choice([(call, lines), (f"-{call}", -lines)])


def fraction() -> Value:
    call, value = whole()
    return f"{call} / 1009", value / 1009


def product() -> Value:
    call, value = whole()
    return call.lstrip("-").replace("lines", "factors"), abs(value)


def formula() -> Value:
    text, value = RANDOM.choice([("2a + 2", 16), ("2(a + 1)", 16), ("(4a + 4)/2", 16)])
    return f"claim(formula='{text}', dimension=2) | math", Fraction(value)


def exactly(python: str) -> Fraction:
    """Python's own reading of some arithmetic, in fractions."""
    source = re.sub(r"\d+", r"Fraction(\g<0>)", python)
    return Fraction(eval(source, {"Fraction": Fraction, "a": Fraction(7)}))


def cases(places: list[Place], kinds: list[Callable[[], Value]]) -> list[Case]:
    chosen = [(place, kind()) for place in places for kind in kinds for _ in range(3)]
    RANDOM.shuffle(chosen)
    return [
        (text.replace("@", "{{ " + call + " }}"), exactly(python.replace("@", f"({value})")))
        for (text, python), (call, value) in chosen
    ]


def run(folder: Path, *command: str | Path) -> str:
    done = subprocess.run(command, cwd=folder, check=False, capture_output=True, text=True,
                          stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def fill(folder: Path, name: str, text: str) -> str:
    (folder / f"in.{name}").write_text(text)
    run(folder, TOOLKIT, "fill", f"in.{name}", "--to", name)
    return (folder / name).read_text()


def compare(reader: str, expected: list[Case], got: list[Fraction]) -> None:
    for (text, value), read in zip(expected, got, strict=True):
        assert read == value, f"{reader} reads {text} as {read}, and not {value}"
    print("ok", reader, len(got))


def as_set(text: str) -> Fraction:
    """What a reader makes of typeset signs. Numbers that touch are read as one."""
    text = re.sub(r"\s", "", text).translate(str.maketrans("−⋅·×", "-***", ","))
    return exactly(re.sub(r"(?<=[\da)])(?=[a(])|(?<=[a)])(?=\d)", "*", text))


def of_mathml(node: ElementTree.Element) -> str:
    parts = [of_mathml(child) for child in node]
    tag = node.tag.split("}")[-1]
    if tag == "annotation":
        return ""
    if tag == "mfrac":
        return f"(({parts[0]})/({parts[1]}))"
    if tag == "msup":
        # With no brackets of ours, so that only those that a reader sees count.
        assert not node[0].tag.endswith("mfrac"), "a fraction has a power, and no brackets"
        return f"{parts[0]}**({parts[1]})"
    return (node.text or "") + "".join(parts)


def of_typst(node: dict[str, Any]) -> str:
    if node["func"] == "frac":
        return f"(({of_typst(node['num'])})/({of_typst(node['denom'])}))"
    if node["func"] == "attach":
        return f"{of_typst(node['base'])}**({of_typst(node['t'])})"
    children = [node["body"]] if "body" in node else node.get("children", [])
    return str(node.get("text", "")) + "".join(map(of_typst, children))


def same(*texts: str) -> list[Place]:
    return [(text, text.replace("^", "**")) for text in texts]


def check_json_and_python(folder: Path) -> None:
    numbers = cases(same("@"), [whole] * 9)
    items = ",".join(text for text, _ in numbers)
    compare("JSON", numbers, json.loads(fill(folder, "a.json", f"[{items}]")))
    sums = cases(same("@", "1/@", "@**2", "5 - @", "3*@ + 1", "@/7", "-@"), [whole, fraction, product])
    rows = fill(folder, "a.py", "\n".join(f"x = {text}" for text, _ in sums)).splitlines()
    compare("Python", sums, [exactly(row.removeprefix("x = ")) for row in rows])


def check_pandoc(folder: Path) -> None:
    places = same("@", "1/@", "@^2", "5 - @", "1 + @ - 2") + [
        (r"\frac1@", "1/@"), (r"\frac@{3}", "@/3"), ("3@", "3*@"), ("@a", "@*a"), (r"3 \cdot @", "3*@"),
    ]
    sums = cases(places, [whole, fraction, product, formula])
    for name in ["a.md", "a.qmd"]:
        fill(folder, name, "\n\n".join(f"It is ${text}$." for text, _ in sums))
        page = ElementTree.fromstring(f"<a>{run(folder, 'pandoc', '-f', 'markdown', '--mathml', name)}</a>")
        compare(f"pandoc on {name}", sums, [as_set(of_mathml(paragraph[0])) for paragraph in page])


def check_pdflatex(folder: Path) -> None:
    numbers = cases([(r"\num{@}", "@"), (r"\the\numexpr 5 - @/1\relax", "5 - @"), (r"\textbf{@}", "@")], [whole])
    numbers = [case for case in numbers if "numexpr" not in case[0] or "-lines" not in case[0]]
    numbers += cases([(r"\fpeval{round(1009 * 3 * @)}", "1009 * 3 * @"), (r"\fpeval{round(@^1 * 1009)}", "@ * 1009")],
                     [whole, fraction, product])
    numbers += cases([(r"$\frac1@$", "1/@"), (r"$\frac@3$", "@/3"), ("$3@$", "3*@"), ("$5 - @$", "5 - @")],
                     [whole, fraction, formula])
    rows = "\n\n".join(f"is {text}" for text, _ in numbers)
    # A fraction is set on one row, so that its two arguments can be read from the page.
    preamble = r"\documentclass{article}\usepackage{siunitx}\pagestyle{empty}"
    preamble += r"\def\frac#1#2{((#1)/(#2))}\def\left{}\def\right{}"
    fill(folder, "a.tex", f"{preamble}\n\\begin{{document}}\n{rows}\n\\end{{document}}")
    run(folder, "pdflatex", "-halt-on-error", "a.tex")
    text = run(folder, "pdftotext", "-layout", "a.pdf", "-")
    compare("pdflatex", numbers, [as_set(row) for row in text.split("is")[1:]])


def check_typst(folder: Path) -> None:
    sums = cases(same("@", "1/@", "@^2", "5 - @", "@ / 2") + [("3@", "3*@")], [whole, fraction, product])
    sums += cases(same("5 - @", "2 * @"), [whole, product])
    rows = [f"${text}$" if index < len(sums) - 12 else text for index, (text, _) in enumerate(sums)]
    fill(folder, "a.typ", "\n".join(f"#metadata({row})" for row in rows))
    got = json.loads(run(folder, "typst", "query", "a.typ", "metadata", "--field", "value"))
    compare("Typst", sums, [as_set(of_typst(it)) if isinstance(it, dict) else Fraction(it) for it in got])


def check_every_block_compiles(folder: Path) -> None:
    (folder / "e.yaml").write_text(
        "parameters: {side: 3..4, dimension: 1..3}\nmetrics: [lines, outcome, factors, growth]\nderivations: all"
    )
    calls = [
        "findings()", "reasons()", "derivation(name='outer-shell')", "formula(side=3)", "game(board='3x3')",
        *(f"table(name='{name}')" for name in ["main", "comparison", "verdicts"]),
        """figure(board='3^3', axes=['x', 'x"', 'ℕ ✓'])""", "claim(formula='((a+2)^n - a^n)/2')",
    ]
    (folder / "one.in.tex").write_text("\n\n".join("{{ " + call + " }}" for call in calls) + " {{ ref(name='t') }}")
    second = "{{ table(name='t', rows='side', columns='dimension') }} {{ figure(board='3x3') }}"
    (folder / "two.in.tex").write_text(second)
    (folder / "main.tex").write_text(
        r"\documentclass{article}\usepackage{amsmath,booktabs,graphicx}"
        r"\begin{document}\input{parts/one}\input{parts/two}\end{document}"
    )
    for name in ["one", "two"]:
        run(folder, TOOLKIT, "fill", f"{name}.in.tex", "--to", f"parts/{name}.tex", "--with", "e.yaml")
    log = [run(folder, "pdflatex", "-halt-on-error", "main.tex") for _ in range(2)][-1]
    assert "undefined" not in log and "multiply" not in log, log
    print("ok every block, in two chapters")


for check in [check_json_and_python, check_pandoc, check_pdflatex, check_typst, check_every_block_compiles]:
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
