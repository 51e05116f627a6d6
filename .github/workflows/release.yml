# Builds the binary for each platform, packs it for npm, and holds what the tarballs install to tests/hashes.txt.
# It publishes nothing: the tarballs are the run's artifacts. docs/install.md has the rest of a release.
name: Release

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
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the glibc that it was built with. This one is 2.28, the oldest that Node 18 runs on.
          - { platform: linux-x64, runner: ubuntu-24.04, container: "almalinux:8" }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, container: "almalinux:8" }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          # With the C runtime inside, nobody needs the Visual C++ Redistributable.
          - { platform: win32-x64, runner: windows-2025, rustflags: -C target-feature=+crt-static }
    env:
      RUSTUP_TOOLCHAIN: "1.95.0"
      RUSTFLAGS: ${{ matrix.rustflags }}
      # Otherwise the C code is built for the runner's own macOS.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
      BINARY: target/release/chickrender${{ matrix.platform == 'win32-x64' && '.exe' || '' }}
    steps:
      # The toolset is a new compiler that links against the system's old C library.
      - name: Install the container's tools
        if: matrix.container
        run: |
          dnf install --assumeyes gcc-toolset-14-gcc git-core gzip tar
          curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          printf '%s\n' /opt/rh/gcc-toolset-14/root/usr/bin "$HOME/.cargo/bin" >>"$GITHUB_PATH"

      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/setup-node@v7
        with:
          node-version: 24

      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update

      - name: Check that the tag is the crate's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./npm/cargo.js").crates().ours.version')"

      - name: Build
        run: cargo build --release --locked

      - name: Pack
        run: node npm/pack.js "$BINARY" target/npm

      - name: Install the tarballs
        working-directory: target
        run: |
          npm install --offline --prefix installed ./npm/*.tgz
          cd installed
          npx --offline --no -- chickrender new hop.js
          npx --offline --no -- chickrender hop.js -o hop.gif

      - name: Hold the installed command to the recorded bytes
        run: node npm/check-hashes.js tests/hashes.txt node target/installed/node_modules/chickrender/launcher.js

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: target/npm/*.tgz
          if-no-files-found: error
