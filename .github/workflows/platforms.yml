name: Tests on Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - name: Install the course and the test tools
        run: python start.py test --version
      - name: Install Chromium
        shell: bash
        run: |
          scripts=.lsq-env/bin
          if [ "$RUNNER_OS" = Windows ]; then scripts=.lsq-env/Scripts; fi
          "$scripts/python" -m playwright install chromium
      - run: python start.py test
