# One job, shared by the other workflows.
name: Run
on:
  workflow_call:
    inputs:
      name:
        type: string
        required: true
      command:
        type: string
        required: true
permissions:
  contents: read
jobs:
  run:
    name: ${{ inputs.name }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 300
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The gate's baseline is a past commit.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: sh -c "$COMMAND"
        env:
          COMMAND: ${{ inputs.command }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: ${{ inputs.name }}
          if-no-files-found: ignore
          path: |
            build/*.json
            build/findings
            build/dist
