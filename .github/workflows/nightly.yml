name: Nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  full:
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: matrix
            command: ./dev ci './dev matrix' './dev matrix --planted'
          - name: releases
            command: ./dev ci './dev compat'
          - name: pytorch
            command: ./dev ci './dev pytorch 1.13' './dev parserbench'
          - name: fuzzing
            command: ./dev ci './dev fuzz --seconds 7200 --max-length 1024' './dev faults' './dev rediscover'
          - name: speed
            command: ./dev ci './dev bench --json build/bench.json' './dev gate' './dev header --measure'
    uses: ./.github/workflows/run.yml
    with:
      name: ${{ matrix.name }}
      command: ${{ matrix.command }}
