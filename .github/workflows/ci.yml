name: Tests and checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12 # whose packages the scripts name
      options: --init --shm-size 1g # for the tests' child processes, and for Chromium
    steps:
      - name: Install what the actions need
        run: | # with no git, the checkout would be a plain folder
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates git
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2 # which installs Emscripten
        with:
          init-shell: none
      - run: .ci/run
