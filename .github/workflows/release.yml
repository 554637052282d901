# A tag such as v1.2.0 builds every download and gathers them in a draft release, for a person to publish.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  # The page's hash can be reproduced only with the same compiler.
  RUSTUP_TOOLCHAIN: 1.95.0
defaults:
  run:
    shell: bash

jobs:
  command-and-wheel:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - name: Build the command, and hold an election with it
        run: |
          cargo build --release --locked
          RINGSEAL=$PWD/target/release/ringseal examples/vote.sh
      - name: Pack it
        run: |
          name=ringseal-$GITHUB_REF_NAME-$(rustc --print host-tuple)
          mkdir downloads "$name"
          if [ "$RUNNER_OS" = Windows ]; then suffix=.exe; else suffix=; fi
          cp -R "target/release/ringseal$suffix" README.md CHANGELOG.md SECURITY.md LICENSE-* docs man completions "$name/"
          packaging/notices.sh > "$name/THIRD-PARTY-NOTICES"
          tar -czf "downloads/$name.tar.gz" "$name"
      - name: Build the Debian package
        if: runner.os == 'Linux'
        run: cp "$(packaging/build-deb.sh)" downloads/
      - name: Build the wheel
        env:
          # On Linux this audits the wheel, and gives it the oldest manylinux tag that it meets.
          MATURIN_PEP517_ARGS: --compatibility pypi
        run: |
          python -m pip wheel --no-deps --wheel-dir downloads ./bindings/python
          python -m pip install downloads/*.whl
          python -c 'import ringseal'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: downloads/
          if-no-files-found: error

  page-and-packages:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: rustup toolchain install --profile minimal --target wasm32-unknown-unknown "$RUSTUP_TOOLCHAIN"
      - name: Build each crate from its package
        run: cargo package --workspace --locked
      - name: Build the page and the npm package
        run: |
          mkdir downloads
          web/build
          cp web/dist/ringseal.html downloads/
          npm pack --ignore-scripts --pack-destination downloads ./bindings/js
      - uses: actions/upload-artifact@v4
        with:
          name: page-and-packages
          path: downloads/
          if-no-files-found: error

  draft:
    needs: [command-and-wheel, page-and-packages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
          path: downloads
      - name: Draft the release
        working-directory: downloads
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "SHA256SUMS has the hash of each file." ../SHA256SUMS ./*
