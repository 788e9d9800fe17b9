# This only calls `make`, so that all of its work can be tried on any machine.
name: Test and release

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, toolchain: stable }
          - { os: macos-latest, toolchain: stable }
          # The zip is built with MinGW, so that is the build to test.
          - { os: windows-latest, toolchain: stable-x86_64-pc-windows-gnu }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup update ${{ matrix.toolchain }} --no-self-update && rustup default ${{ matrix.toolchain }}
      - if: runner.os == 'Windows'
        run: choco install make
      - run: make test

  dist:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: '3.12'
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
          rustup target add x86_64-pc-windows-gnu
      - if: runner.os == 'Windows'
        run: choco install make
      - run: make dist PYTHON=python
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ runner.os }}
          path: |
            target/dist/*
            !target/dist/SHA256SUMS

  # The release is a draft, until someone has looked at it.
  release:
    needs: dist
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: target/dist
      - run: make checksums
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag target/dist/*
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: make site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site
      - id: publish
        uses: actions/deploy-pages@v4
