#!/usr/bin/env bash
# Checks that no committed report is stale, nor their index. `cargo test` leaves out best-play, which
# verifies the strategy for 4⁴. No report uses the strategy for 4⁵, so that is verified here.
# Usage: best-play.sh TOOLKIT
set -euo pipefail
toolkit=$(realpath "$1")
cd "$(dirname "$0")/.."

"$toolkit" run --check
grep -qF '4⁴: first player wins' reports/best-play/report.html
"$toolkit" solve 4^5 --verify experiments/certificates/4-to-the-5.json.gz
