#!/usr/bin/env bash
# Checks that the committed report of best-play is not stale. `cargo test` leaves it out, because
# it verifies the strategy for 4⁴.
# Usage: best-play.sh TOOLKIT
set -euo pipefail
toolkit=$(realpath "$1")
cd "$(dirname "$0")/.."

"$toolkit" run --check experiments/best-play.md
grep -qF '4⁴: first player wins' reports/best-play/report.html
