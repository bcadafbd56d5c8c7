"""Fails unless pandoc, in its own dialect and in GitHub's, reads a user's text as it was written."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

PARAGRAPHS = [
    "Lines of 3^n and 4^n, 3^n/4^n, H~2~O. Costs $5 and 10$, or $x_1$.",
    "Cells grow 1:100:10000 here :tada: for @name -- \"q\" and 'r' --- so...",
    "a. lettered", "(1) bracketed", "iv) roman", "12. numbered", ": colon", "% percent", "- dash",
]

with tempfile.TemporaryDirectory() as folder:
    experiment = {"boards": "3x3", "charts": [], "description": "\n\n".join(PARAGRAPHS)}
    Path(folder, "e.yaml").write_text(json.dumps(experiment))
    subprocess.run([sys.argv[1], "run", "e.yaml"], cwd=folder, check=True, capture_output=True)
    for dialect in ["markdown", "gfm"]:
        command = ["pandoc", "-f", dialect, "-t", "plain", "--wrap=none", "reports/e/report.md"]
        rows = subprocess.check_output(command, cwd=folder, text=True).splitlines()
        lost = [paragraph for paragraph in PARAGRAPHS if paragraph not in rows]
        if lost:
            sys.exit(f"FAILED {dialect} changes {lost}:\n" + "\n".join(rows[:24]))
        print("ok", dialect)
