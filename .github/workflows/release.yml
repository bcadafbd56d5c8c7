# From a tag such as v0.2.0: builds a wheel and a plain archive for each system, tries both, and
# attaches them to a release with their checksums and the licences.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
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
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          manylinux: auto
          args: --release --out wheels
      - name: Make the archive from the wheel's command
        env:
          FOLDER: toolkit-${{ github.ref_name }}-${{ matrix.name }}
        run: |
          mkdir dist "$FOLDER"
          cp wheels/*.whl dist
          python -m zipfile --extract wheels/*.whl unpacked
          cp unpacked/*.data/scripts/toolkit* README.md LICENSE "$FOLDER"
          cp fonts/LICENSE "$FOLDER/LICENSE-fonts"
          chmod +x "$FOLDER"/toolkit*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/$FOLDER.zip" "$FOLDER"
            python -m zipfile --extract "dist/$FOLDER.zip" from-archive
          else
            tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
            mkdir from-archive && tar -xzf "dist/$FOLDER.tar.gz" -C from-archive
          fi
      - name: Try the wheel and the archive
        run: |
          python -m pip install --no-index dist/*.whl
          for toolkit in toolkit "$(echo "$PWD"/from-archive/*)/toolkit"; do
            cd "$(mktemp -d)"
            test "$("$toolkit" --version)" = "toolkit ${GITHUB_REF_NAME#v}"
            "$toolkit" init
            "$toolkit" run
            test -s reports/starter/report.html
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Attach the files
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cp LICENSE dist
          cp fonts/LICENSE dist/LICENSE-fonts
          (cd dist && sha256sum -- *) >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/* SHA256SUMS
