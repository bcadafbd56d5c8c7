#!/usr/bin/env bash
# Builds the wheel, and shows that pip and pipx each install a working command where there is no Rust.
# It also checks that the wheel has every licence, and that the other crates' notices are current.
# It needs Python with venv. The wheel holds the debug build, which the tests have already made.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python=$(python3 -c 'import sys; print(sys.executable)')

"$python" .ci/notices.py >"$scratch/notices"
if ! cmp LICENSE-crates "$scratch/notices"; then
  echo "The crates' notices are stale. To renew them: python3 .ci/notices.py >LICENSE-crates"
  exit 1
fi

"$python" -m venv "$scratch/tools"
"$scratch/tools/bin/pip" install --quiet --disable-pip-version-check 'maturin>=1.9,<2' 'pipx>=1.7,<2'
"$scratch/tools/bin/maturin" build --quiet --profile dev --out "$scratch/wheels"
wheel=$(echo "$scratch"/wheels/tictactoe_toolkit-*.whl)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
"$python" -m zipfile --extract "$wheel" "$scratch/unpacked"
for licence in LICENSE LICENSE-crates fonts/LICENSE*; do
  cmp "$licence" "$scratch"/unpacked/*.dist-info/licenses/"$licence"
done

# From here the PATH has only the few programs that pip and this script call.
mkdir "$scratch/bin"
ln -s "$(command -v mkdir)" "$(command -v rm)" "$(command -v uname)" "$scratch/bin"
PATH=$scratch/bin
if command -v cargo rustc; then
  echo "Rust is still on the PATH"
  exit 1
fi

try() {
  local installer=$1 toolkit=$2
  mkdir "$scratch/user-of-$installer"
  (
    cd "$scratch/user-of-$installer"
    test "$("$toolkit" --version)" = "toolkit $version"
    "$toolkit" init
    "$toolkit" run
    test -s reports/starter/report.html
  )
  echo "Installed with $installer, it runs."
}

"$python" -m venv "$scratch/pip"
"$scratch/pip/bin/pip" install --quiet --disable-pip-version-check --no-index "$wheel"
try pip "$scratch/pip/bin/toolkit"

export PIPX_HOME=$scratch/pipx PIPX_BIN_DIR=$scratch/pipx-bin PIPX_MAN_DIR=$scratch/pipx-man
"$scratch/tools/bin/pipx" install --quiet "$wheel"
try pipx "$PIPX_BIN_DIR/toolkit"
