"""Builds each recipe of docs/fill.md with its real program, and checks what comes out.

Usage: hosts.py TOOLKIT FOLDER. The programs must be on the PATH.
"""

import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin

MANUAL = Path(__file__).parent.parent / "docs" / "fill.md"
# From ((a + 2)^n - a^n)/2: the lines of 4^3, of 4^6, and of 5^4 in the table's last place.
NUMBERS = [str((a + 2) ** n - a**n >> 1) for a, n in [(4, 3), (4, 6), (5, 4)]]
# For each host: the site around the recipe, what is published, and the text that a reference gives.
HOSTS = {
    "Hugo": ({"layouts/page.html": "<meta charset=utf-8><h1>{{ .Title }}</h1>{{ .Content }}"},
             [("public", "posts/cube/index.html")], ["Figure 1", "Table 1", "Lines in a cube"]),
    "Jekyll": ({"_config.yml": "title: A blog"}, [("_site", "2025/05/01/cube.html")], ["Figure 1"]),
    "Quarto": ({}, [(".", "cube.html"), (".", "cube.pdf")], ["See Figure 1 and Table 1"]),
    "LaTeX": ({}, [(".", "paper.pdf")], ["See Figure 1 and Table 1", "Proved"]),
    "Typst": ({}, [(".", "paper.pdf")], ["See Figure 1 and Table 1"]),
}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text, self.ids, self.images, self.references = "", set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.ids.add(attributes.get("id"))
        if tag == "img":
            self.images.append(attributes["src"])
        if tag == "a" and "/figures/" in attributes.get("href", ""):
            self.images.append(attributes["href"])
        if tag == "a" and attributes.get("href", "").startswith("#"):
            self.references.append(attributes["href"][1:])

    def handle_data(self, data):
        self.text += data


def text_of_page(site, path):
    page = Page((site / path).read_text())
    assert page.images, f"{path} has no image"
    for image in page.images:
        assert (site / unquote(urljoin(f"/{path}", image))[1:]).is_file(), f"{path} lacks {image}"
    assert set(page.references) <= page.ids, f"{path} has a reference that leads nowhere"
    return page.text


def text_of_pdf(path):
    text = subprocess.check_output(["pdftotext", "-layout", path, "-"], text=True)
    images = subprocess.check_output(["pdfimages", "-list", path], text=True).splitlines()[2:]
    # A figure that is drawn in lines shows by its legend.
    assert images or re.search("[Δ∆] ?= ?3", text), f"{path} has no figure"
    return text


def build(name, recipe, folder, toolkit):
    around, published, phrases = HOSTS[name]
    blocks = re.findall(r"^```(\S+) ?(\S*)\n(.*?)^```", recipe, re.DOTALL | re.MULTILINE)
    for path, text in [*around.items(), *((path, text) for _, path, text in blocks if path)]:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    script = "".join(text for language, _, text in blocks if language == "sh")
    environment = {**os.environ, "PATH": f"{toolkit.parent}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-e", "-c", script], cwd=folder, env=environment, check=False,
                          stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    for site, path in published:
        site = folder / site
        text = text_of_pdf(site / path) if path.endswith(".pdf") else text_of_page(site, path)
        text = " ".join(text.split())
        digits = re.sub(r"\{,\}|,", "", text)
        assert all(number in digits for number in NUMBERS), f"{path} lacks a number:\n{text}"
        assert all(phrase in text for phrase in phrases), f"{path} lacks one of {phrases}:\n{text}"
        assert not re.search(r"\{\{|\?\?|@(fig|tbl)-", text), f"{path} is unfinished:\n{text}"
        if site != folder:
            sources = [file for file in site.rglob("*.*") if b"lines(board" in file.read_bytes()]
            assert not sources, f"the source is published as {sources}"
        print("ok", name, path)


recipes = dict(section.split("\n", 1) for section in MANUAL.read_text().split("\n## ")[1:])
for host in HOSTS:
    build(host, recipes[host], Path(sys.argv[2], host), Path(sys.argv[1]).resolve())
