# Fails when a committed figure is missing or stale. Copy this file to .github/workflows/ in your book.
#
# Set two repository variables: CHICKRENDER_GIT, the URL that you cloned chickrender from, and
# CHICKRENDER_REV, the commit that drew your figures.
name: Figures

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        # A machine for each folder of scenes/. To check the whole book on one, list only ".".
        folder: [vectors, gravity, particles]
    env:
      CHICKRENDER_GIT: ${{ vars.CHICKRENDER_GIT }}
      CHICKRENDER_REV: ${{ vars.CHICKRENDER_REV }}
      FOLDER: ${{ matrix.folder }}
    steps:
      - uses: actions/checkout@v7

      - id: cache
        uses: actions/cache@v6
        with:
          path: ~/.cargo/bin/chickrender
          key: chickrender-${{ runner.os }}-${{ runner.arch }}-${{ vars.CHICKRENDER_REV }}

      - name: Install chickrender
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --git "$CHICKRENDER_GIT" --rev "$CHICKRENDER_REV" chickrender

      - name: Check the figures
        run: chickrender "scenes/$FOLDER" -o "out/$FOLDER" --check
