name: Tests

on:
  push:
  pull_request:
  workflow_dispatch:
  # Lessons rot when matplotlib or Jupyter moves. GitHub stops this after 60 days of no activity.
  schedule:
    - cron: "17 5 1 * *"

permissions:
  contents: read

jobs:
  tests:
    name: Python ${{ matrix.python }}, ${{ matrix.versions }}
    runs-on: ubuntu-latest
    # Debian, for its Chromium and JupyterHub's proxy.
    container: python:${{ matrix.python }}-bookworm
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
        versions: [pinned, newest]
    env:
      PIP_CONSTRAINT: ${{ matrix.versions == 'pinned' && 'binder/requirements.txt' || '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # Some benchmarks take the last release from the history.
          fetch-depth: 0
      - run: bash .ci/run

  lowest:
    name: Python 3.11, lowest declared versions
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: apt-get update -qq && apt-get install -y -qq chromium fonts-dejavu-core
      - name: Pin each dependency to its floor in pyproject.toml
        run: sed -n 's/^    "\(.*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml | tee lowest.txt
      - run: PIP_CONSTRAINT=lowest.txt python binder/local.py test --ignore=tests/browser/hub --ignore=tests/browser/test_site.py

  windows:
    name: Python 3.11, Windows
    runs-on: windows-latest
    timeout-minutes: 60
    env:
      # There is no Chromium here, and this lets the browser tests skip.
      CI: ""
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # Our users' folders have such names.
          path: Žaidimai и карты
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python binder/local.py test
        working-directory: Žaidimai и карты
