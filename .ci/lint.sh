#!/usr/bin/env bash
# Lints the Python, JavaScript and shell scripts and the workflows, and checks the types of all but tests.
# It needs Python with venv, and npm. If actionlint or shellcheck is missing, micromamba installs both.
set -euo pipefail
cd "$(dirname "$0")/.."

# These scripts are not checked.
skipped='^(\.ci/(browser\.py|markdown\.py|experiments\.sh|latex\.sh)|benches/baselines/(growth|huge|sweep)\.py)$'
# These are tests, which need no types.
tests='^(\.ci|tests)/'

mkdir -p "${CARGO_TARGET_DIR:-target}/lint"
tools=$(realpath "${CARGO_TARGET_DIR:-target}/lint")
PATH=$tools/python/bin:$tools/node_modules/.bin:$PATH:$tools/conda/bin
test -x "$tools/python/bin/pip" || python3 -m venv "$tools/python"
pip install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0
npm install --silent --prefix "$tools" --no-save --no-audit --no-fund \
  eslint@10.17.0 @eslint/js@10.0.1 globals@17.15.1 typescript@7.1.2
if ! command -v actionlint >/dev/null || ! command -v shellcheck >/dev/null; then
  micromamba create --quiet --yes --prefix "$tools/conda" --channel conda-forge actionlint shellcheck
fi
cp .ci/eslint.config.mjs "$tools"

files=$(find .ci benches docs experiments src templates tests -type f | grep -Ev "$skipped" | sort)
sources=$(grep -Ev "$tests" <<<"$files")
status=0

# Runs a command on the files of a list whose names match. A failure does not stop the later checks.
check() {
  local list=$1 suffix=$2 matching
  shift 2
  mapfile -t matching < <(grep -E "\.($suffix)$" <<<"$list")
  echo "$1: ${#matching[@]} files"
  if [ "${#matching[@]}" -gt 0 ]; then "$@" "${matching[@]}" || status=1; fi
}

check "$files" py ruff check --quiet --no-cache
check "$sources" py mypy --no-error-summary --cache-dir "$tools/mypy"
check "$files" 'm?js' eslint --config "$tools/eslint.config.mjs"
check "$sources" 'm?js' tsc --noEmit --allowJs --checkJs --strict --target es2022 --module es2022 --lib es2023,dom,dom.iterable
check "$files" sh shellcheck
check "$(find .github/workflows -type f)" yml actionlint
exit "$status"
