"""Uses the pages that answer as a reader would, in Chromium and in Firefox.

    live.py TOOLKIT [chromium] [firefox]

It writes its own pages with the given binary, and the browsers load nothing but those files.
"""

import contextlib
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import phone
from browser import open_browser
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.firefox.service import Service
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).resolve().parent.parent
PHONE, DESK = 360, 900
FANO = "A B C\nA D E\nA F G\nB D F\nB E G\nC D G\nC E F\n"
ENDINGS = ["first player wins", "second player wins", "draw", "Maker wins", "Breaker wins"]

# Every kind of proof that names its moves, in both games, and how many games to play against each.
PROOFS = [
    ("3x3 --length 4", "no-lines", 2),
    ("4x4 --length 2", "short-lines", 4),
    ("4x4", "erdos-selfridge", 10),
    ("9x9 --length 9 --wrap all", "erdos-selfridge", 3),
    ("20x20 --length 9", "pairing", 2),
    ("7^3", "cover", 4),
    ("3x3", "search", 20),
    ("3^3", "search", 20),
    ("4x3 --length 3", "search", 20),
    ("5x5 --length 4", "search", 40),
    ("7x7 --length 5", "search", 30),
    ("4^3", "search", 60),
    ("3^3 --without 1,1,1", "search", 20),
    ("fano.txt", "search", 10),
    ("3x3 --game maker-breaker", "search", 20),
    ("5x5 --length 4 --game maker-breaker", "search", 30),
    ("4x4 --game maker-breaker", "erdos-selfridge", 10),
    ("3^4 --game maker-breaker", "beck", 10),
]

# Plays one game from these random numbers, mostly blocking threats, and starts again. Gives the page's
# opening move, each move with its answer, how the game ended, and how long each answer took.
PLAY = """
const [numbers, endings] = arguments, cells = [...document.querySelectorAll('[data-cell]')];
const status = () => document.querySelector('[role=status]').textContent;
const free = () => cells.filter(cell => !cell.dataset.mark);
const opening = cells.filter(cell => cell.dataset.mark).map(cell => cell.textContent), rounds = [], times = [];
while (!endings.includes(status())) {
  const before = free(), words = status().split(/[ .]/);
  const threats = before.filter(cell => words.includes(cell.textContent));
  const among = threats.length && numbers.pop() < 0.9 ? threats : before;
  const move = among[Math.floor(numbers.pop() * among.length)], start = performance.now();
  move.dispatchEvent(new MouseEvent('click', {bubbles: true}));
  document.body.getBoundingClientRect();
  times.push(performance.now() - start);
  rounds.push([move, ...before.filter(cell => cell.dataset.mark && cell != move)].map(cell => cell.textContent));
}
const ending = status();
[...document.querySelectorAll('button')].find(button => button.textContent == 'Start again').click();
return [opening, rounds, ending, times];
"""


def open_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    options.add_argument("--offline")
    for name in [
        "network.captive-portal-service.enabled",
        "network.connectivity-service.enabled",
        "browser.safebrowsing.malware.enabled",
        "browser.safebrowsing.phishing.enabled",
        "datareporting.policy.dataSubmissionEnabled",
        "app.normandy.enabled",
        "extensions.update.enabled",
    ]:
        options.set_preference(name, False)
    return webdriver.Firefox(service=Service(shutil.which("geckodriver")), options=options)


class Reader:
    """A browser, and a folder in which the toolkit writes pages for it."""

    def __init__(self, browser, toolkit, folder):
        self.browser, self.toolkit, self.folder = browser, toolkit, folder

    def run(self, command, typed=""):
        done = subprocess.run(
            [self.toolkit, *command.split()], cwd=self.folder, input=typed, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, f"{command}: {done.stderr}"
        return done.stdout

    def open(self, page, width=PHONE):
        """Shows the page in a frame, as on a blog. A frame can be narrower than any window."""
        host = self.folder / "blog.html"
        frame = f'<iframe src="{page}" width="{width}" height="780" style="border: 0"></iframe>'
        host.write_text(f'<!DOCTYPE html><body style="margin: 0">{frame}')
        self.browser.get(host.as_uri())
        self.browser.switch_to.frame(0)
        self.script("return document.fonts.ready.then(() => {})")

    def show(self, command, width=PHONE):
        self.run(f"{command} --to page.html")
        self.open("page.html", width)
        WebDriverWait(self.browser, 20, 0.02).until(lambda _: self.all("[role=status], .hint"))
        assert self.script("return document.documentElement.scrollWidth") <= width, "the page scrolls sideways"

    def script(self, code, *arguments):
        return self.browser.execute_script(code, *arguments)

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def cell(self, index):
        (cell,) = self.all(f'[data-cell="{index}"]')
        return cell

    def status(self):
        (status,) = self.all("[role=status]")
        return status.text

    def marks(self):
        return {
            int(cell.get_attribute("data-cell")): cell.get_attribute("data-mark")
            for cell in self.all("[data-cell][data-mark]")
        }

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def button(self, label):
        self.browser.find_element("xpath", f"//button[text()='{label}']").click()

    def finger(self):
        return ActionBuilder(self.browser, mouse=PointerInput("touch", "finger"), duration=0)

    def is_cut_off(self):
        return self.script(
            "const box = document.querySelector('.drawing'); return box.scrollWidth > box.clientWidth + 1"
        )


def a_chosen_cell_lights_up_its_lines(reader):
    # The counts are those of a corner and of the centre: 2ⁿ − 1 and (3ⁿ − 1)/2.
    for picture, cell, lines in [
        ("3^4 --kind hypercube", 40, 40),
        ("3^4 --kind board", 0, 15),
        ("3^3 --kind boxes", 13, 13),
        ("3^3 --kind planes", 0, 7),
        ("4^3 --kind lines-through", 63, 7),
        ("3x3 --kind shell", 4, 4),
    ]:
        for width in [PHONE, DESK]:
            reader.show(f"draw {picture}", width)
            reader.cell(cell).click()
            assert reader.status() == f"{lines} lines", f"{picture}: {reader.status()}"
            assert len(reader.all(".overlay .join")) == lines
            assert not reader.is_cut_off(), f"{picture} is cut off at {width} px"


def a_lit_line_that_wraps_leaves_by_the_edges(reader):
    # Of the four lines through a corner of the torus, only one diagonal must wrap: once or twice.
    reader.show("draw 3x3 --wrap all --lines none")
    reader.cell(0).click()
    stubs = sorted(line.get_dom_attribute("d").count("l") for line in reader.all(".overlay .join"))
    assert stubs[:3] == [0, 0, 0] and stubs[3] in (2, 4), stubs


def a_finger_and_the_keyboard_choose_cells(reader):
    reader.show("draw 3x3")
    reader.script("document.querySelector('.drawing').focus()")
    reader.press(Keys.HOME, Keys.RIGHT)
    assert reader.status() == "2 lines"
    reader.press(Keys.DOWN)
    assert reader.status() == "4 lines"
    reader.press(Keys.ESCAPE)
    assert not reader.all(".overlay *")
    finger = reader.finger()
    finger.pointer_action.move_to(reader.cell(8)).pointer_down().pointer_up()
    finger.perform()
    WebDriverWait(reader.browser, 5, 0.02).until(lambda _: reader.status() == "3 lines")


def a_pair_or_a_block_lights_up(reader):
    for picture, name, cells in [("5x5 --kind pairing", "pair 1", 2), ("7^3 --kind cover", "block A", 9)]:
        reader.show(f"draw {picture}", DESK)
        members = reader.script(
            """return [...document.querySelectorAll('[data-cell]')]
              .filter(cell => cell.textContent.endsWith(arguments[0]))""",
            name,
        )
        members[0].click()
        lit = {shape.get_dom_attribute("points") for shape in reader.all(".overlay polygon")}
        assert len(lit) >= cells and lit == {member.get_dom_attribute("points") for member in members}


def a_game_is_stepped_through(reader):
    def shown_moves():
        return {int(part.get_attribute("data-move")) for part in reader.all("[data-move]") if part.is_displayed()}

    reader.show("draw 3x3 --moves [[1,1],[1,0],[0,0],[2,2],[0,2],[2,0],[0,1]]")
    assert reader.status() == "first player wins" and len(reader.marks()) == 7
    reader.button("Start")
    assert not reader.marks() and not shown_moves()
    reader.button("Next")
    reader.button("Next")
    assert reader.marks() == {4: "X", 1: "O"} and shown_moves() == {1, 2}
    assert reader.status() == "the second player has made move 2 of 7"
    reader.button("End")
    (line,) = reader.all('svg:has([data-cell]) [data-move="7"] polyline')
    assert 7 in shown_moves() and len(line.get_dom_attribute("points").split()) == 3
    reader.show("draw 4^3 --kind board --moves [[0,0,0],[1,1,1]]")
    assert not reader.is_cut_off()


def solids_turn(reader):
    def centres():
        return reader.script("""
          return [...document.querySelectorAll('[data-cell]')].map(cell => cell.getBBox())
            .map(box => [box.x + box.width / 2, box.y + box.height / 2])""")

    def moved(before):
        return max(abs(a - b) for old, new in zip(before, centres()) for a, b in zip(old, new))

    for picture, centre in [("3^3 --kind boxes", 13), ("3^4 --kind hypercube", 40)]:
        for drag in [(60, 0), (0, 60)]:
            reader.show(f"draw {picture}", DESK)
            home = centres()
            ActionChains(reader.browser, 0).click_and_hold(reader.cell(0)).move_by_offset(*drag).release().perform()
            assert moved(home) > 100 and "Choose" in reader.status()
            # The lines through the centre are still straight.
            at = centres()
            assert all(
                abs(a + b - 2 * c) < 3
                for cell, mirror in zip(at, at[::-1])
                for a, b, c in zip(cell, mirror, at[centre])
            )
            reader.button("Turn back")
            assert moved(home) < 1
        reader.script("document.querySelector('.drawing').focus()")
        ActionChains(reader.browser).key_down(Keys.SHIFT).send_keys(Keys.RIGHT).key_up(Keys.SHIFT).perform()
        assert moved(home) > 20


def a_game_is_played_by_hand(reader):
    reader.show("play 3x3")
    reader.cell(0).click()
    # Only the centre saves the second player after a corner.
    assert reader.marks() == {0: "X", 4: "O"}
    reader.press(Keys.RIGHT, Keys.ENTER)
    assert reader.marks() == {0: "X", 4: "O", 1: "X", 2: "O"}
    assert "O threatens (0,2)" in reader.status()
    reader.cell(8).click()
    assert reader.status() == "second player wins"
    reader.cell(3).click()
    assert len(reader.marks()) == 6
    reader.button("Take back")
    assert len(reader.marks()) == 4
    reader.button("Start again")
    assert not reader.marks() and not reader.is_cut_off()


def the_page_answers_as_the_terminal_does(reader, proofs=PROOFS):
    (reader.folder / "fano.txt").write_text(FANO)
    for setup, reason, games in proofs:
        (reader.folder / "proof.json").unlink(missing_ok=True)
        if setup == "4^3":
            shutil.copy(ROOT / "experiments/certificates/4-cubed.json", reader.folder / "proof.json")
        else:
            solved = json.loads(reader.run(f"solve {setup} --certificate proof.json --json"))
            assert solved["reason"] == reason, f"{setup} is settled by {solved['reason']}"
        command = f"play {setup} --certificate proof.json"
        reader.show(command)
        assert (reader.folder / "page.html").stat().st_size < 1_000_000
        choices, typed, expected, times = random.Random(setup), [], [], []
        for left in reversed(range(games)):
            opening, rounds, ending, took = reader.script(PLAY, [choices.random() for _ in range(500)], ENDINGS)
            times += took
            # The terminal stops at the end of a game, so each but the last is taken back just before.
            rounds = rounds[:-1] if left else rounds
            typed += [moves[0] for moves in rounds] + ["undo"] * (len(rounds) if left else 0)
            expected += [move for moves in rounds for move in moves]
        printed = reader.run(command, "\n".join(typed) + "\n")
        assert re.findall(r"^[XO] plays (.*)$", printed, re.MULTILINE) == opening + expected, (
            f"{setup}: the answers differ"
        )
        assert printed.splitlines()[-1] == ending, f"{setup}: the page says {ending}"
        speed = f"an answer takes {statistics.median(times):.0f} ms, and at most {max(times):.0f} ms"
        print(f"  {setup}: {len(expected)} moves agree; {speed}", flush=True)


def a_short_game_is_as_in_the_terminal(reader):
    the_page_answers_as_the_terminal_does(reader, [("3^3", "search", 3), ("4x4", "erdos-selfridge", 2)])


def a_value_is_whole_and_covers_nothing(reader):
    reader.show("draw --y growth --side 3 --dimension 1..30")
    assert "Tap" in reader.all(".hint")[0].text
    reader.script("document.querySelector('.drawing').focus()")
    reader.press(Keys.END)
    (value,), (drawing,) = reader.all(".value"), reader.all(".drawing")
    # Growth falls towards 5 from above, and is (5³⁰ − 3³⁰)/(5²⁹ − 3²⁹) here.
    assert "5.00000074" in value.text, value.text
    assert value.rect["y"] >= drawing.rect["y"] + drawing.rect["height"] - 1
    assert reader.script(
        """const range = document.createRange(), texts = [...arguments[0].childNodes].filter(node => node.data);
        return texts.every(text => [...text.data.matchAll(/[\\d,.]+/g)].every(number => {
          range.setStart(text, number.index);
          range.setEnd(text, number.index + number[0].length);
          return range.getClientRects().length == 1;
        }))""",
        value,
    )


def hidden_digits_are_marked(reader):
    reader.run(f"run {ROOT}/experiments/growth.yaml")
    reader.open("reports/growth/report.html")
    assert not reader.all("tr.cut")
    reader.script("""
      const box = document.querySelector('#table-main .scroll'), row = box.querySelector('tbody tr:last-child');
      box.scrollTo(row.cells[1].offsetWidth / 2, 0);""")
    WebDriverWait(reader.browser, 5, 0.02).until(lambda _: reader.all("#table-main tbody tr:last-child.cut"))
    assert not reader.all("#table-main tbody tr:first-child.cut")


def mathematics_is_set(reader):
    reader.run(f"run {ROOT}/.ci/mathematics.md")
    reader.open("reports/mathematics/report.html")
    assert reader.all("math") and not reader.all("merror")
    loaded = reader.script(
        "return [...document.fonts].filter(font => font.status == 'loaded').map(font => font.family)"
    )
    assert any("Report Math" in family for family in loaded)
    for sign, least in [("∑", 20), ("(", 45), ("{", 90)]:
        heights = [part.rect["height"] for part in reader.all("mo") if part.get_attribute("textContent") == sign]
        assert max(heights) >= least, f"{sign} stretches to only {max(heights)} px"


def the_still_picture_remains(reader):
    command = reader.browser.execute_cdp_cmd
    reader.show("draw 3x3 --moves [[1,1],[0,0]]")
    reader.button("Start")
    command("Emulation.setEmulatedMedia", {"media": "print"})
    assert any(part.is_displayed() for part in reader.all('[data-move="2"]'))
    assert not any(button.is_displayed() for button in reader.all("button"))
    command("Emulation.setEmulatedMedia", {"media": ""})
    reader.run("play 3^3 --to page.html")
    command("Emulation.setScriptExecutionDisabled", {"value": True})
    reader.browser.get((reader.folder / "page.html").as_uri())
    assert any(svg.is_displayed() for svg in reader.all("svg")) and not reader.all("button, [role=status]")
    command("Emulation.setScriptExecutionDisabled", {"value": False})


def the_console_is_silent(reader):
    assert not reader.browser.get_log("browser")


IN_BOTH = [a_chosen_cell_lights_up_its_lines, a_game_is_played_by_hand, mathematics_is_set, solids_turn]
BROWSERS = {
    "chromium": (
        open_browser,
        [
            *IN_BOTH,
            a_finger_and_the_keyboard_choose_cells,
            a_pair_or_a_block_lights_up,
            a_lit_line_that_wraps_leaves_by_the_edges,
            a_game_is_stepped_through,
            a_value_is_whole_and_covers_nothing,
            hidden_digits_are_marked,
            the_still_picture_remains,
            the_page_answers_as_the_terminal_does,
            *phone.CHECKS,
            the_console_is_silent,
        ],
    ),
    "firefox": (open_firefox, [*IN_BOTH, a_short_game_is_as_in_the_terminal]),
}


def passes(check, reader):
    try:
        check(reader)
    except AssertionError as failure:
        row = failure.__traceback__.tb_next.tb_lineno
        print(f"FAILED {check.__name__}, at row {row}: {failure}", flush=True)
        return False
    print("ok", check.__name__, flush=True)
    return True


def main(toolkit, *names):
    results = []
    for name in names or BROWSERS:
        start, checks = BROWSERS[name]
        print(f"In {name}:")
        # geckodriver leaves a log in the current folder.
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), start() as browser:
            browser.set_window_size(1100, 1000)
            reader = Reader(browser, toolkit, Path(folder))
            results += [passes(check, reader) for check in checks]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main(os.path.abspath(sys.argv[1]), *sys.argv[2:]))
