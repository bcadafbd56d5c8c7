#!/usr/bin/env bash
# Makes the crate's archive, shows that it stands alone, and installs its command in FOLDER/bin.
# Usage: .ci/package.sh FOLDER
set -euo pipefail
installed=$(realpath "$1")
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
target=$(realpath "${CARGO_TARGET_DIR:-target}")
cargo package --locked --allow-dirty --no-verify --target-dir "$scratch"
tar -xmf "$scratch"/package/toolkit-*.crate -C "$scratch"
cd "$scratch"/toolkit-*/

for file in LICENSE fonts/LICENSE fonts/LICENSE-STIX .cargo/config.toml; do
  test -s "$file" || { echo "the archive lacks $file"; exit 1; }
done
if grep -A1 -E '^\[\[(bench|test|example)\]\]' Cargo.toml; then
  echo "these need the checkout, so the archive should not hold them"
  exit 1
fi
cargo test --locked --quiet --target-dir "$target"
cargo install --locked --debug --path . --root "$installed" --target-dir "$target"
