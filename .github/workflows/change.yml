name: Each change
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  quick:
    uses: ./.github/workflows/run.yml
    with:
      name: quick
      command: .ci/run
