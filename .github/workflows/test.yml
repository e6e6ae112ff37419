name: Test

on:
  pull_request:
  # The release workflow calls this one on every push to main.
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    name: Node ${{ matrix.node }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        # 20.19.0 is the oldest that is supported.
        node: ["20.19.0", "22", "24", "26"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          # It would look for pnpm, which the scripts fetch themselves.
          package-manager-cache: false
      # Installs the dependencies and the system programs first.
      - run: npm test
