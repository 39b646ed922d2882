name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: "0"

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # A pull request is checked out as a merge, whose first parent is its base.
          fetch-depth: 2
          persist-credentials: false

      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95

      - name: Put conda on the path, for the S3 test's server
        run: echo "$CONDA/condabin" >> "$GITHUB_PATH"

      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: test-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}

      - name: Compile
        id: compile
        run: cargo test --locked --no-run

      - name: Show what the change does to the tables
        if: github.event_name == 'pull_request'
        run: target/debug/dat diff HEAD^1 --format markdown >> "$GITHUB_STEP_SUMMARY"

      - name: Run the tests, dat build --check, dat coverage --check and the linters
        if: ${{ !cancelled() && steps.compile.outcome == 'success' }}
        run: .ci/run
