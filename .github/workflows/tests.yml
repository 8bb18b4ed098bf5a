name: Tests

on:
  push:
  pull_request:
  workflow_dispatch:
  # Lessons rot when matplotlib or Jupyter moves, even while the project stands still.
  schedule:
    - cron: "17 5 1 * *"

permissions:
  contents: read

jobs:
  tests:
    name: Python ${{ matrix.python }}, ${{ matrix.versions }}
    runs-on: ubuntu-latest
    # Debian, for its Chromium.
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
      - run: bash .ci/run
