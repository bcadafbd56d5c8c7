"""The checks of live.py that need a phone: its screen, its fingers and its themes. Only Chromium emulates one."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from selenium.common.exceptions import TimeoutException
from selenium.webdriver import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

if TYPE_CHECKING:
    from live import Reader

EXPERIMENTS = Path(__file__).resolve().parent.parent / "experiments"

# The lightest pixel of a screenshot less the darkest, out of 255.
CONTRAST = """
const image = Object.assign(new Image(), {src: `data:image/png;base64,${arguments[0]}`});
return image.decode().then(() => {
  const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
  canvas.drawImage(image, 0, 0);
  const greens = canvas.getImageData(0, 0, image.width, image.height).data.filter((_, place) => place % 4 == 1).sort();
  return greens.at(-1) - greens[0];
});
"""

CENTRE = "const box = arguments[0].getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]"


def hold(reader: "Reader", width: int = 390, height: int = 780) -> None:
    screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
    reader.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)


@contextlib.contextmanager
def on_a_phone(reader: "Reader", command: str) -> Iterator[None]:
    """Shows the page that a command writes, or the report of the experiment of that name."""
    is_report = " " not in command
    reader.run(f"run {EXPERIMENTS}/{command}.yaml" if is_report else f"{command} --to page.html")
    hold(reader)
    reader.browser.get((reader.folder / (f"reports/{command}/report.html" if is_report else "page.html")).as_uri())
    reader.script("return document.fonts.ready.then(() => {})")
    try:
        assert soon(reader, lambda: reader.all("[role=status], .more")), "the script does not run"
        yield
    finally:
        reader.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
        reader.browser.execute_cdp_cmd("Emulation.setAutoDarkModeOverride", {})
        reader.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


def soon(reader: "Reader", holds: Callable[[], object]) -> bool:
    try:
        return bool(WebDriverWait(reader.browser, 10, 0.02).until(lambda _: holds()))
    except TimeoutException:
        return False


def shown(reader: "Reader", selector: str) -> list[WebElement]:
    on_view = "return [...document.querySelectorAll(arguments[0])].filter(part => part.getClientRects().length)"
    return reader.script(on_view, selector)


def tap(reader: "Reader", target: WebElement, down: int = 0) -> None:
    """Taps with a finger of some width, which the browser may move to a shape nearby, and waits for the click."""
    x, y = reader.script(CENTRE, target)
    reader.script("window.isClicked = false; addEventListener('click', () => window.isClicked = true, {once: true})")
    finger = {"x": x, "y": y + down, "radiusX": 12, "radiusY": 12}
    for kind, fingers in [("touchStart", [finger]), ("touchEnd", [])]:
        reader.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert soon(reader, lambda: reader.script("return window.isClicked")), "a tap makes no click"


def is_in_sight(reader: "Reader", target: WebElement) -> bool:
    """Whether its middle is on the screen, with nothing over it."""
    return reader.script("return document.elementFromPoint(...arguments[0])", reader.script(CENTRE, target)) == target


def figures_are_readable_in_the_dark(reader: "Reader") -> None:
    forced = [{"name": "forced-colors", "value": "active"}, {"name": "prefers-color-scheme", "value": "dark"}]
    for theme, setting in [("setAutoDarkModeOverride", {"enabled": True}), ("setEmulatedMedia", {"features": forced})]:
        with on_a_phone(reader, "growth"):
            reader.browser.execute_cdp_cmd(f"Emulation.{theme}", setting)
            contrast = reader.script(CONTRAST, shown(reader, "svg text")[0].screenshot_as_base64)
            assert contrast > 120, f"after {theme}, a figure's text has a contrast of {contrast}"


def turning_the_phone_leaves_no_stale_mark(reader: "Reader") -> None:
    with on_a_phone(reader, "growth"):
        reader.script("document.querySelector('#table-main .scroll').scrollTo(30, 0)")
        assert soon(reader, lambda: reader.all("#table-main tr.cut"))
        hold(reader, 844, 390)
        assert soon(reader, lambda: not reader.all("#table-main tr.cut")), "a mark stays where nothing is hidden"


def only_a_tap_on_a_cell_is_a_move(reader: "Reader") -> None:
    with on_a_phone(reader, "play 3^3"):
        before = reader.marks()
        tap(reader, next(text for text in shown(reader, "svg text") if text.text == "0"))
        assert reader.marks() == before, "a tap on a column's number is a move"
        tap(reader, reader.cell(0))
        assert reader.marks()[0] == "O"
    with on_a_phone(reader, "play 7^3"):
        reader.script("document.querySelector('.drawing').focus()")
        reader.press(Keys.HOME)
        (status,) = reader.all("[role=status]")
        # This puts a free cell right under the floating words.
        (_, cell_y), (_, status_y) = reader.script(CENTRE, reader.cell(122)), reader.script(CENTRE, status)
        reader.script("scrollBy(0, arguments[0])", cell_y - status_y)
        tap(reader, status)
        assert not reader.marks(), "a tap on the status line is a move"


def lit_lines_have_the_colours_of_the_legend(reader: "Reader") -> None:
    # A corner of 3ⁿ is on C(n, Δ) lines of each Δ.
    for picture, lines in [("3^4 --kind hypercube", [4, 6, 4, 1]), ("3^3 --kind boxes", [3, 3, 1])]:
        with on_a_phone(reader, f"draw {picture}"):
            legend = [line.get_dom_attribute("stroke").lower() for line in shown(reader, "svg > polyline")]
            tap(reader, reader.cell(0))
            lit = Counter(line.get_dom_attribute("stroke") for line in reader.all(".overlay .join"))
            assert lit == dict(zip(legend, lines)), f"{picture}: {lit}"
            still = shown(reader, f'[data-solid] polyline[stroke="{legend[0]}" i]')
            faded = shown(reader, '.lines[style*="opacity: 0."] polyline')
            assert still and set(still) <= set(faded), f"{picture}: the still lines do not fade"


def a_tall_game_keeps_its_rules_reply_and_cursor_in_sight(reader: "Reader") -> None:
    with on_a_phone(reader, "play 7^3"):
        rules = reader.all(".introduction")[0]
        assert rules.text.startswith("You are X") and is_in_sight(reader, rules)
        assert sum(text.text == "6" for text in shown(reader, "svg text")) == 2 * 7
        tap(reader, reader.cell(0))
        (reply,) = reader.all('[data-cell][data-mark="O"]')
        assert soon(reader, lambda: is_in_sight(reader, reply)), "the reply is off the screen"
    with on_a_phone(reader, "play 7^3"):
        reader.script("document.querySelector('.drawing').focus()")
        reader.press(Keys.HOME, *[Keys.DOWN] * 20)
        assert is_in_sight(reader, reader.all(".chosen")[0]), "the cursor is hidden"


def an_ending_is_plain_and_can_be_restored(reader: "Reader") -> None:
    with on_a_phone(reader, "play 3x3 --game maker-breaker"):
        for cell in [3, 6, 0]:
            tap(reader, reader.cell(cell))
        assert reader.all(".drawing")[0].get_dom_attribute("aria-label") == "(0,0), O"
        assert reader.all(".words-under")[0].text.endswith("Breaker’s lines do not count.\nYou lose: Maker wins")
        finished = reader.marks()
        reader.button("Start again")
        assert len(reader.marks()) == 1
        reader.button("Take back")
        assert reader.marks() == finished


def a_cell_of_the_shell_shows_its_line(reader: "Reader") -> None:
    with on_a_phone(reader, "draw 3x3 --kind shell"):
        tap(reader, next(text for text in shown(reader, "svg text") if text.text == "2"))
        assert reader.status() == "1 line" and len(reader.all(".overlay polygon")) >= 4


def a_tap_on_a_chart_finds_the_nearest_point(reader: "Reader") -> None:
    with on_a_phone(reader, "draw --y lines --side 3 --dimension 1..3"):
        tap(reader, shown(reader, "[data-point]")[-1], down=40)
        assert reader.all(".value")[0].text.endswith("dimension 3: 49")


def a_solid_fits_a_phone_held_sideways(reader: "Reader") -> None:
    with on_a_phone(reader, "draw 3^4 --kind hypercube"):
        hold(reader, 844, 390)
        assert soon(reader, lambda: shown(reader, "svg")[0].rect["height"] < 390)


def rows_keep_their_names(reader: "Reader") -> None:
    with on_a_phone(reader, "positions-and-games"):
        (box,) = reader.all("#table-main .scroll")
        reader.script("arguments[0].scrollIntoView(); arguments[0].scrollLeft = 999", box)
        name, board = reader.all("#table-main tbody tr:last-child td")[:2]
        assert (name.text, board.text) == ("", "4×4") and is_in_sight(reader, board)


def parts_are_stacked_only_on_a_phone(reader: "Reader") -> None:
    with on_a_phone(reader, 'draw --side 3 --dimension 1..9 --parts [{"y":"lines"},{"y":"cells"}]'):
        first, second = (part.rect for part in reader.all(".parts > *"))
        assert first["x"] == second["x"] and first["y"] + first["height"] <= second["y"] + 1
        hold(reader, 1100, 800)
        first, second = (part.rect for part in reader.all(".parts > *"))
        assert first["y"] == second["y"] and first["x"] + first["width"] <= second["x"] + 1


CHECKS = [
    figures_are_readable_in_the_dark,
    turning_the_phone_leaves_no_stale_mark,
    only_a_tap_on_a_cell_is_a_move,
    lit_lines_have_the_colours_of_the_legend,
    a_tall_game_keeps_its_rules_reply_and_cursor_in_sight,
    an_ending_is_plain_and_can_be_restored,
    a_cell_of_the_shell_shows_its_line,
    a_tap_on_a_chart_finds_the_nearest_point,
    a_solid_fits_a_phone_held_sideways,
    rows_keep_their_names,
    parts_are_stacked_only_on_a_phone,
]
