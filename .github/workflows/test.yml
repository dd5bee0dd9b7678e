# This workflow has been checked with actionlint, but has never been run.
name: Test and package

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0 && rustup component add rustfmt clippy

      - if: runner.os == 'Linux'
        run: tools/test
      - if: runner.os == 'Windows'
        run: choco install ffmpeg --no-progress
      - if: runner.os == 'macOS'
        run: brew install ffmpeg
      - if: runner.os != 'Linux'
        run: cargo test --workspace --locked --no-fail-fast

      - run: tools/release
      - uses: actions/upload-artifact@v4
        with:
          name: boomcam-${{ runner.os }}
          path: target/boomcam-*.tar.gz
