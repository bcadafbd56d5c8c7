"""Opens each page in a folder of reports in Chromium, as a phone would, and fails if any is broken.

Then it uses a few of them as a reader would: by touch, by keyboard, on a wide screen and in print.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from urllib.parse import urlparse

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

PHONE, DESK, PAPER = 390, 1280, 700

MEASURE = """
const shown = [...document.querySelectorAll('figure svg')].filter(svg => svg.getClientRects().length);
const size = text => {
  const {a, b} = text.getScreenCTM();
  return text.getAttribute('font-size') * Math.hypot(a, b);
};
const isCut = box => box.scrollWidth > box.clientWidth + 4;
return {
  width: document.documentElement.scrollWidth,
  figures: document.querySelectorAll('figure:not(:has(.part)), figure .part').length,
  sans: shown.some(svg => svg.querySelector('[font-family^="DejaVu Sans"]')),
  serif: shown.some(svg => svg.querySelector('[font-family^="STIXGeneral"]')),
  drawings: shown.filter(svg => svg.getBoundingClientRect().height > 20).length,
  smallest: Math.min(99, ...shown.flatMap(svg => [...svg.querySelectorAll('text:not(:empty)')]).map(size)),
  fonts: [...document.fonts].filter(font => font.status == 'loaded').map(font => font.family),
  mathematics: document.querySelectorAll('math').length,
  links: [...document.links].map(link => link.getAttribute('href')),
  ids: [...document.querySelectorAll('[id]')].map(element => element.id),
  intruders: document.querySelectorAll('main script, head script, merror').length,
  wrongHints: [...document.querySelectorAll('.scroll, .drawing')]
    .filter(box => isCut(box) != box.previousElementSibling.checkVisibility()).length,
};
"""

IN_PRINT = """
const rows = cell => {
  const range = document.createRange();
  range.selectNodeContents(cell);
  return new Set([...range.getClientRects()].map(box => box.top)).size;
};
return {
  broken: [...document.querySelectorAll('td:not(.words):not(:has(*))')].filter(cell => rows(cell) > 1).length,
  cut: [...document.querySelectorAll('.table:not(.landscape) table')]
    .filter(table => table.getBoundingClientRect().right > innerWidth + 1).length,
};
"""

# Brings the area with this title into view, and says where it is.
FIND = """
const area = [...document.querySelectorAll(`${arguments[0]} .hover`)]
  .find(area => area.getClientRects().length && area.textContent.startsWith(arguments[1]));
area.scrollIntoView({block: 'center'});
const box = area.getBBox();
const [x, y] = area.dataset.point?.split(',') ?? [box.x + box.width / 2, box.y + box.height / 2];
const at = new DOMPoint(x, y).matrixTransform(area.getScreenCTM());
return {x: at.x, y: at.y};
"""


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-sync"
    flags += " disable-background-networking disable-component-update"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def show(browser, page, width=PHONE, media=""):
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width == PHONE}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media})
    # Whatever the last page did is no fault of this one.
    browser.get("about:blank")
    browser.get_log("performance")
    browser.get_log("browser")
    browser.get(page.as_uri())
    browser.execute_script("return document.fonts.ready.then(() => {})")


def faults(browser, page):
    show(browser, page)
    seen = browser.execute_script(MEASURE)
    for entry in browser.get_log("browser"):
        yield f"the console says: {entry['message']}"
    for entry in browser.get_log("performance"):
        event = json.loads(entry["message"])["message"]
        if event["method"] == "Network.requestWillBeSent":
            url = event["params"]["request"]["url"]
            if url != page.as_uri() and not url.startswith("data:"):
                yield f"it requests {url}"
    if seen["width"] > PHONE:
        yield f"it scrolls sideways, to {seen['width']} px"
    if seen["drawings"] != seen["figures"]:
        yield f"it shows {seen['drawings']} drawings for {seen['figures']} figures"
    if seen["smallest"] < 11:
        yield f"a figure has text of {seen['smallest']:.1f} px"
    for user, font in [("sans", "DejaVu Sans"), ("serif", "STIXGeneral"), ("mathematics", "Report Math")]:
        if seen[user] and font not in [family.strip('"') for family in seen["fonts"]]:
            yield f"it does not load {font}"
    if seen["intruders"]:
        yield "it holds a user's script or broken mathematics"
    if seen["wrongHints"]:
        yield "the hint to scroll does not match what is cut off"
    for link in seen["links"]:
        is_found = link[1:] in seen["ids"] if link.startswith("#") else (page.parent / link).exists()
        if not is_found and not urlparse(link).scheme:
            yield f"its link to {link} leads nowhere"
    show(browser, page, PAPER, "print")
    for fault, count in browser.execute_script(IN_PRINT).items():
        if count:
            yield f"in print, {count} numbers or tables are {fault}"


def value(browser):
    return "".join(tip.text for tip in browser.find_elements("css selector", ".value:not(:empty)"))


def tap(browser, figure, title, aside=0):
    at = browser.execute_script(FIND, figure, title)
    at["x"] += aside
    finger = ActionBuilder(browser, mouse=PointerInput("touch", "finger"), duration=0)
    finger.pointer_action.move_to_location(round(at["x"]), round(at["y"])).pointer_down().pointer_up()
    finger.perform()
    return value(browser)


def expect(seen, *wanted):
    if not all(part in seen for part in wanted):
        yield f"it shows {seen!r}, and should show {wanted}"


CURVES = "#figure-lines-and-cells"


def tapping_shows_values(browser, reports):
    show(browser, reports / "growth/report.html")
    yield from expect(tap(browser, CURVES, "lines, dimension 30", aside=9), "465,661,184,362,173,210,488")
    yield from expect(tap(browser, CURVES, "lines, dimension 4:"), "lines, dimension 4: 272")
    yield from expect(tap(browser, CURVES, "lines, dimension 2:"), "lines, dimension 2: 8", "cells, dimension 2: 9")
    yield from expect(tap(browser, "figure", "lines per cell, dimension 30"), "30: ≈", "(exactly ")
    show(browser, reports / "who-wins/report.html")
    yield from expect(tap(browser, "figure", "3³"), "3³: first")


def pointing_needs_no_script(browser, reports):
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    for width in [PHONE, DESK]:
        show(browser, reports / "growth/report.html", width)
        for title in ["lines, dimension 1:", "lines, dimension 3:", "lines, dimension 4:"]:
            at = browser.execute_script(FIND, CURVES, title)
            under = "return document.elementFromPoint(arguments[0].x, arguments[0].y).textContent"
            yield from expect(browser.execute_script(under, at), title)
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})


def keys_show_values(browser, reports):
    def press(*keys):
        ActionChains(browser).send_keys(*keys).perform()
        return value(browser)

    show(browser, reports / "growth/report.html")
    first = next((shown for _ in range(30) if (shown := press(Keys.TAB))), "")
    yield from expect(first, "lines, dimension 1: 1")
    yield from expect(press(Keys.RIGHT, Keys.RIGHT), "lines, dimension 3: 49")
    yield from expect(press(Keys.END), "cells, dimension 30")
    yield from expect(press(Keys.UP), "lines, dimension 30")
    if press(Keys.ESCAPE):
        yield "Escape leaves the value showing"


def wide_tables_keep_their_bearings(browser, reports):
    show(browser, reports / "growth/report.html")
    moved = browser.execute_script("""
      const box = document.querySelector('#table-main .scroll');
      box.scrollTo(200, 100);
      const offset = (cell, edge) => box.querySelector(cell).getBoundingClientRect()[edge] - box.getBoundingClientRect()[edge];
      return [box.scrollLeft, box.scrollTop, offset('td', 'left'), offset('th:last-child', 'top')];""")
    if min(moved[:2]) == 0 or max(map(abs, moved[2:])) > 1:
        yield f"scrolled by {moved[:2]}, the first column and the heading move by {moved[2:]}"
    show(browser, reports / "awkward/report.html", DESK)
    table, text, page = browser.execute_script("""
      const widest = selector => Math.max(...[...document.querySelectorAll(selector)].map(box => box.offsetWidth));
      return [widest('.scroll'), widest('main'), document.documentElement.scrollWidth];""")
    if not text < table < page <= DESK:
        yield f"a table of {table} px, beside text of {text} px, makes a page of {page} px"


def mathematics_uses_the_embedded_font(browser, reports):
    show(browser, reports / "mathematics/report.html")
    command = browser.execute_cdp_cmd
    root = command("DOM.getDocument", {})["root"]["nodeId"]
    command("CSS.enable", {})
    for node in command("DOM.querySelectorAll", {"nodeId": root, "selector": "mi, mn, mo, mtext"})["nodeIds"]:
        for font in command("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]:
            if not font["isCustomFont"]:
                yield f"{font['familyName']} sets {command('DOM.getOuterHTML', {'nodeId': node})['outerHTML']}"
    for sign, least in [("∑", 20), ("(", 45), ("{", 90)]:
        height = browser.execute_script("""
          return Math.max(...[...document.querySelectorAll('mo')].filter(mo => mo.textContent == arguments[0])
            .map(mo => mo.getBoundingClientRect().height));""", sign)
        if height < least:
            yield f"{sign} stretches to only {height} px"


def passes(name, found):
    found = list(found)
    print("FAILED" if found else "ok", name, *found, sep="\n  " if found else " ")
    return not found


USES = [
    tapping_shows_values,
    pointing_needs_no_script,
    keys_show_values,
    wide_tables_keep_their_bearings,
    mathematics_uses_the_embedded_font,
]

if __name__ == "__main__":
    reports = Path(sys.argv[1]).resolve()
    pages = [reports / "index.html", *sorted(reports.glob("*/report.html"))]
    with open_browser() as browser:
        results = [passes(page.relative_to(reports), faults(browser, page)) for page in pages]
        results += [passes(use.__name__, use(browser, reports)) for use in USES]
    sys.exit(not all(results))
