#!/usr/bin/env bash
# Checks that the committed report of best-play is not stale. `cargo test` leaves it out, because
# it verifies the strategy for 4⁴. No report uses the strategy for 4⁵, so that is verified here.
# Usage: best-play.sh TOOLKIT
set -euo pipefail
toolkit=$(realpath "$1")
cd "$(dirname "$0")/.."

"$toolkit" run --check experiments/best-play.md
grep -qF '4⁴: first player wins' reports/best-play/report.html
"$toolkit" solve 4^5 --verify experiments/certificates/4-to-the-5.json.gz
