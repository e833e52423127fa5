name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the command
        run: |
          rustup update stable
          rustup target add "$TARGET"
          if [ "$RUNNER_OS" = Linux ]; then
            # Clusters have older systems than the runner, so link against the wheels' glibc.
            python3 -m venv zig && . zig/bin/activate && pip install cargo-zigbuild
            cargo zigbuild --release --locked --target "$TARGET.2.28" -p protscales-cli
          else
            cargo build --release --locked --target "$TARGET" -p protscales-cli
          fi
          "target/$TARGET/release/scales" hierarchy builtin:ecoli --query fliC -o out
          mkdir dist bundle
          cp -r "target/$TARGET/release/scales" README.md LICENSE-* bundle
          cp -r crates/protscales-reference/NOTICE.md crates/protscales-reference/notices bundle
          tar -czf "dist/scales-$GITHUB_REF_NAME-$TARGET.tar.gz" -C bundle .
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
