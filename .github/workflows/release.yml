name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  pack:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95

      - name: Compile
        run: cargo build --locked --release

      - name: Build the suite that the manifest lists
        run: |
          target/release/dat build --check
          target/release/dat build

      - name: Pack it
        run: |
          mkdir dist
          for layout in reader-tests workloads full; do
            target/release/dat pack out --layout "$layout" --output "dist/dat-$layout-$GITHUB_REF_NAME.tar.gz"
          done
          cd dist
          sha256sum -- *.tar.gz > SHA256SUMS

      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: dist
          if-no-files-found: error

  # Only this job can write to the repository, and it runs none of the repository's code.
  publish:
    needs: pack
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archives
          path: dist

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
