# Builds, tests and packages against environment.yml. This has been linted, but has never run.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, windows-2022]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 150
    defaults:
      run:
        shell: bash
    env:
      TOROSCOPE_CONDA: 1
      CCACHE_DIR: ${{ github.workspace }}/.cache/ccache
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: .cache/ccache
          key: ccache-${{ matrix.system }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.system }}-
      - name: Install a virtual display
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb libgl1-mesa-dri libegl-mesa0 locales
      - name: Build and test
        # The runners for macOS and Windows have no graphics card to draw the 3D view with.
        run: scripts/test ${{ runner.os != 'Linux' && '--label-exclude "ui|window|monkey"' || '' }}
      - name: Package
        run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: toroscope-${{ matrix.system }}
          path: build/packages/toroscope*
          if-no-files-found: error
