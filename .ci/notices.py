"""Prints the licence notices of the crates that the command is made from.

After a change to Cargo.lock: python3 .ci/notices.py >LICENSE-crates
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The systems of the release workflow.
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
NOTICE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_COMPILED = {"tests", "examples", "benches", "scripts"}
RULE = "=" * 80


def cargo(*args):
    return subprocess.check_output(["cargo", *args, "--locked", "--quiet"], cwd=ROOT, encoding="utf-8")


def crates():
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(row.split()[:2]) for row in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    others = [crate for crate in packages if crate["source"] and (crate["name"], "v" + crate["version"]) in linked]
    return sorted(others, key=lambda crate: (crate["name"], crate["version"]))


def notices(crate):
    folder = Path(crate["manifest_path"]).parent
    files = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    files = [file for file in files if NOTICE.match(file.name) and file.suffix != ".rs"]
    texts = [(folder / file).read_text("utf-8") for file in files if file.parts[0] not in NOT_COMPILED]
    if any(str(file).lower().startswith("licen") for file in files):
        return texts
    # A few crates name their licence and leave out its text.
    if "MIT" not in crate["license"].split(" OR "):
        sys.exit(f"{crate['name']} has no text for its licence, {crate['license']}")
    authors = ", ".join(author.split(" <")[0] for author in crate["authors"]) or f"the authors of {crate['name']}"
    mit = (ROOT / "LICENSE").read_text("utf-8")
    return [f"MIT License\n\nCopyright (c) {authors}\n\n{mit[mit.index('Permission is'):]}", *texts]


def main():
    # Texts that differ only in their spacing are given once.
    first, users = {}, defaultdict(dict)
    for crate in crates():
        for text in notices(crate):
            words = tuple(text.split())
            first.setdefault(words, "\n".join(row.rstrip() for row in text.splitlines()).strip("\n"))
            users[words][f"{crate['name']} {crate['version']} ({crate['license']})"] = None
    sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    print("The toolkit command holds code from these Rust crates. Each notice follows the crates that it is from.")
    for words, text in first.items():
        print("", RULE, *users[words], RULE, "", text, sep="\n")


main()
