"""Opens each page in Chromium at a phone's width, and fails if any is broken."""

import json
import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

PHONE_WIDTH = 375

MEASURE = """
return document.fonts.ready.then(() => ({
  width: document.documentElement.scrollWidth,
  figures: [...document.querySelectorAll('figure svg')]
    .filter(svg => svg.getBoundingClientRect().height > 20 && svg.querySelector('text')).length,
  fonts: [...document.fonts].map(font => font.status),
  links: [...document.links].map(link => link.getAttribute('href')),
  intruders: document.querySelectorAll('script, merror').length,
}));
"""


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-sync"
    flags += " disable-background-networking disable-component-update"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    phone = {"deviceMetrics": {"width": PHONE_WIDTH, "height": 800, "pixelRatio": 2}}
    options.add_experimental_option("mobileEmulation", phone)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def faults(browser, page):
    # Whatever the browser's start page does is no fault of this one.
    browser.get("about:blank")
    browser.get_log("performance")
    browser.get_log("browser")
    browser.get(page.as_uri())
    seen = browser.execute_script(MEASURE)
    for entry in browser.get_log("browser"):
        yield f"the console says: {entry['message']}"
    for entry in browser.get_log("performance"):
        event = json.loads(entry["message"])["message"]
        if event["method"] == "Network.requestWillBeSent":
            url = event["params"]["request"]["url"]
            if url != page.as_uri() and not url.startswith("data:"):
                yield f"it requests {url}"
    if seen["width"] > PHONE_WIDTH:
        yield f"it scrolls sideways, to {seen['width']} px"
    figures = len(list(page.parent.glob("figures/*.svg")))
    if seen["figures"] != figures:
        yield f"it shows {seen['figures']} of {figures} figures"
    if figures and seen["fonts"] != ["loaded"]:
        yield f"its embedded font is {seen['fonts']}"
    if seen["intruders"]:
        yield "it holds a script or broken mathematics"
    for link in seen["links"]:
        if not (page.parent / link).exists():
            yield f"its link to {link} leads nowhere"


with open_browser() as browser:
    failed = False
    for name in sys.argv[1:]:
        found = list(faults(browser, Path(name).resolve()))
        print("FAILED" if found else "ok", name, *found, sep="\n  " if found else " ")
        failed |= bool(found)
sys.exit(failed)
