name: Release

# Started by hand, it does everything but draft the release.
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
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: Check that the tag names this version
        if: github.event_name == 'push'
        run: scripts/release/check-tag "$GITHUB_REF_NAME"

  test:
    needs: version
    uses: ./.github/workflows/ci.yml

  build:
    needs: test
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the glibc that it was linked with, or a later one. These images have 2.28.
          - {runner: ubuntu-24.04, container: quay.io/pypa/manylinux_2_28_x86_64}
          - {runner: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64}
          - {runner: macos-15-intel}
          - {runner: macos-15}
          - {runner: windows-2025}
          - {runner: windows-11-arm}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: Put rustup and Python on the container's path
        if: matrix.container
        run: |
          curl --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
          echo /opt/python/cp311-cp311/bin >> "$GITHUB_PATH"

      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v7
        with:
          python-version: "3.11"

      # What is released takes nothing from a cache that other workflows write.
      - uses: ./.github/actions/rust
        with:
          cache: false

      - name: Build the program and the wheel
        run: |
          python -m pip install --constraint requirements-dev.txt maturin
          scripts/release/build dist

      - uses: actions/upload-artifact@v7
        with:
          name: built-${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  assemble:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          pattern: built-*
          merge-multiple: true
          path: dist

      - name: Add the suite's archives and the checksums
        run: scripts/release/assemble dist

      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: dist
          if-no-files-found: error

  try:
    needs: assemble
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          name: release
          path: dist

      - name: Try the program, through the Action
        uses: ./
        with:
          release: dist
          engine: deltalake
          only: reference_table_*

      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"

      - name: Try the wheel
        run: scripts/release/try-wheel dist

  # Only this job can write to the repository, and it runs none of the repository's code.
  publish:
    needs: try
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
          path: dist

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
