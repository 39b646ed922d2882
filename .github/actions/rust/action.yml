name: Rust
description: Installs the project's version of Rust, and restores what the job compiled last time.

inputs:
  cache:
    description: If `false`, nothing is restored or kept.
    default: "true"

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
        rustup default 1.95

    - if: inputs.cache == 'true'
      uses: actions/cache@v6
      with:
        path: |
          ~/.cargo/registry
          target
        key: ${{ github.job }}-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
