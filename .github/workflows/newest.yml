name: Newest engines

on:
  schedule:
    - cron: "23 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: newest

defaults:
  run:
    shell: bash

jobs:
  compile:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: ./.github/actions/rust

      - name: Compile
        run: cargo build --locked --release

      - uses: actions/upload-artifact@v7
        with:
          name: dat
          path: target/release/dat
          retention-days: 1

  test:
    needs: compile
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        engine: [clickhouse, daft, delta-rs, deltalake, duckdb, kernel-java, polars, sail, spark, trino]
        mode: [read, write, live]
        exclude:
          - {engine: deltalake, mode: write}
          - {engine: trino, mode: write}
          # These two cannot reach dat's store.
          - {engine: kernel-java, mode: live}
          - {engine: spark, mode: live}
        include:
          - {engine: trino, mode: s3-write}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"

      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: "17"

      - uses: actions/download-artifact@v8
        with:
          name: dat
          path: bin

      - name: Install the newest release, and test it
        timeout-minutes: 300
        env:
          ENGINE: ${{ matrix.engine }}
          MODE: ${{ matrix.mode }}
        run: |
          export PATH=$PATH:$CONDA/condabin
          chmod +x bin/dat
          bin/dat build specs
          scripts/newest/test bin/dat "$ENGINE" "$MODE"
          cat summary.md >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v7
        with:
          name: report-${{ matrix.engine }}-${{ matrix.mode }}
          path: reports
          if-no-files-found: error

  # An engine that could not be tested fails its own job, and the page is made of the others.
  page:
    needs: [compile, test]
    if: ${{ !cancelled() && needs.compile.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          name: dat
          path: bin

      - uses: actions/download-artifact@v8
        with:
          pattern: report-*
          merge-multiple: true
          path: reports

      - name: Make the page
        run: |
          chmod +x bin/dat
          scripts/newest/page bin/dat site reports/*.json

      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  findings:
    needs: [compile, test]
    if: ${{ !cancelled() && needs.compile.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          pattern: report-*
          merge-multiple: true
          path: reports

      # Indented, the engines' text is a block of code in Markdown.
      - name: Say which findings the runs confirm
        run: scripts/findings confirm reports/*.json | sed 's/^/    /' | tee --append "$GITHUB_STEP_SUMMARY"

  # Only this job can write to the site, and it runs neither the repository's code nor an engine's.
  publish:
    needs: page
    if: ${{ !cancelled() && needs.page.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
