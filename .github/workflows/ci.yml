name: CI

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: "0"

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          # A pull request is checked out as a merge, whose first parent is its base.
          fetch-depth: 2
          persist-credentials: false

      - uses: ./.github/actions/rust

      - name: Put conda on the path, for the S3 test's server and for Trino
        run: echo "$CONDA/condabin" >> "$GITHUB_PATH"

      - name: Compile
        id: compile
        run: cargo test --locked --no-run

      - name: Keep the program for the engines' jobs
        uses: actions/upload-artifact@v7
        with:
          name: dat
          path: target/debug/dat
          retention-days: 1

      - name: Show what the change does to the tables
        if: github.event_name == 'pull_request'
        run: target/debug/dat diff HEAD^1 --format markdown >> "$GITHUB_STEP_SUMMARY"

      # The tests of the HTML report find the Chrome that the runner comes with.
      - name: Fetch the corpus, and run all that a change must pass
        if: ${{ !cancelled() && steps.compile.outcome == 'success' }}
        run: |
          export DAT_CORPUS=$RUNNER_TEMP/corpus
          scripts/fetch-corpus "$DAT_CORPUS"
          .ci/run

  # .ci/run has time for only a sample of the suite on these engines.
  engines:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        engine: [clickhouse, daft, polars, trino]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          name: dat
          path: target/debug

      - name: Run the whole suite
        env:
          ENGINE: ${{ matrix.engine }}
        run: |
          export PATH=$CONDA/condabin:$PATH
          chmod +x target/debug/dat
          scripts/test-engines target/debug/dat read "$ENGINE"

  # .ci/run leaves these out unless it is given Delta's jars. Here they come from Maven's registry.
  jvm-engines:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        engine: [kernel-java, spark]
        mode: [read, write]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: "17"

      - uses: actions/download-artifact@v8
        with:
          name: dat
          path: target/debug

      - name: Install the engine, and run the whole suite
        env:
          ENGINE: ${{ matrix.engine }}
          MODE: ${{ matrix.mode }}
        run: |
          chmod +x target/debug/dat
          scripts/test-engines target/debug/dat "$MODE" "$ENGINE"

  # The quick build that CONTRIBUTING.md gives to people who only write specs. It shares nothing with the tests' build.
  specs-only:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: ./.github/actions/rust

      - name: Check that it makes the same tables
        run: cargo run --locked --profile specs --no-default-features --features cli -- build --check

  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [macos-15, windows-2025]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: ./.github/actions/rust

      - name: Compile the library as other projects take it
        run: cargo check --locked --lib --no-default-features --features harness

      - name: Compile the program, the bindings and the tests
        run: cargo build --locked --workspace --all-targets

      - name: Run the examples of the library's manual
        run: cargo test --locked --doc

      - name: Build, validate and test the classic tables
        run: |
          target/debug/dat build --check specs/classic
          target/debug/dat build specs/classic --out "$RUNNER_TEMP/suite"
          target/debug/dat validate "$RUNNER_TEMP/suite/tables/generated/nested_types/delta" --mode strict
          target/debug/dat test "$RUNNER_TEMP/suite"
