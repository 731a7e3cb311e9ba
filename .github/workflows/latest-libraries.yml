# Users get the versions in constraints.txt. This run shows whether newer ones would work.
name: Tests on the latest libraries

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - name: Resolve the latest versions
        run: |
          python -m pip install uv
          python tools/pin_versions.py --upgrade
          git diff constraints.txt
      - name: Install the course and the test tools
        run: python start.py test --version
      - run: .lsq-env/bin/python -m playwright install --with-deps chromium
      - run: python start.py test
