# From a tag such as v0.3.0: builds a wheel and a plain archive for each system, tries both, and
# attaches them to a release with their checksums and the licences.
# Started by hand on a branch, it makes no release, and leaves the files with the run.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, name: linux-x86_64}
          - {os: ubuntu-24.04-arm, name: linux-arm64}
          - {os: macos-15-intel, name: macos-x86_64}
          - {os: macos-latest, name: macos-arm64}
          - {os: windows-latest, name: windows-x86_64}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Read the version, which a tag must match
        run: |
          version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
          if [ "$GITHUB_REF_TYPE" = tag ]; then test "$GITHUB_REF_NAME" = "v$version"; fi
          echo "VERSION=$version" >>"$GITHUB_ENV"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          manylinux: auto
          args: --release --out wheels
      - name: Make the archive from the wheel's command
        env:
          FOLDER: toolkit-v${{ env.VERSION }}-${{ matrix.name }}
        run: |
          mkdir dist "$FOLDER"
          cp wheels/*.whl dist
          python -m zipfile --extract wheels/*.whl unpacked
          cp unpacked/*.data/scripts/toolkit* README.md LICENSE LICENSE-crates "$FOLDER"
          cp fonts/LICENSE "$FOLDER/LICENSE-DejaVu"
          cp fonts/LICENSE-STIX "$FOLDER"
          chmod +x "$FOLDER"/toolkit*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/$FOLDER.zip" "$FOLDER"
            python -m zipfile --extract "dist/$FOLDER.zip" from-archive
          else
            tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
            mkdir from-archive && tar -xzf "dist/$FOLDER.tar.gz" -C from-archive
          fi
      # The runner has this library, so running the command would not show that it is needed.
      - name: Check that the command needs no runtime library
        if: runner.os == 'Windows'
        run: |
          exe=$(ls from-archive/*/toolkit.exe)
          if grep -qai 'vcruntime[0-9_]*\.dll' "$exe"; then
            echo "toolkit.exe needs the Visual C++ runtime"
            exit 1
          fi
      - name: Try the wheel and the archive
        run: |
          python -m pip install --no-index dist/*.whl
          for toolkit in toolkit "$(echo "$PWD"/from-archive/*)/toolkit"; do
            cd "$(mktemp -d)"
            test "$("$toolkit" --version)" = "toolkit $VERSION"
            "$toolkit" init
            "$toolkit" run
            test -s reports/starter/report.html
          done
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  release:
    needs: build
    # A system that failed has uploaded nothing, and the others are still attached.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach the files
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # This fails if no system was built.
          ls dist/*.whl
          cp LICENSE LICENSE-crates fonts/LICENSE-STIX dist
          cp fonts/LICENSE dist/LICENSE-DejaVu
          (cd dist && sha256sum -- *) >SHA256SUMS
          # The release is there already when a failed system is run again.
          if gh release view "$GITHUB_REF_NAME" >/dev/null; then
            gh release upload "$GITHUB_REF_NAME" --clobber dist/* SHA256SUMS
          else
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/* SHA256SUMS
          fi
