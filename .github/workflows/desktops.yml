name: Windows and macOS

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
        include:
          - {os: windows-2025, shell: 'msys2 {0}'}
          - {os: macos-15, shell: bash}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: git diffutils
          pacboy: gcc:p cmake:p ninja:p
      - name: Build the engine and the games
        run: |
          cmake --preset release
          cmake --build --preset release
      - name: Verify the replays
        run: build/bin/verify-replays tests/replays/*.replay | diff --strip-trailing-cr tests/replays/expected.txt -
      - name: Build a new game, and run the tests that need no graphics
        run: |
          build/bin/orrery new ../my-game
          cmake -S ../my-game -B ../my-game/build -G Ninja
          cmake --build ../my-game/build
          cd ../my-game
          build/my-game_test gathers
          build/my-game_test loses
