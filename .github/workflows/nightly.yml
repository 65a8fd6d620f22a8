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
        # A hosted runner has 14 GB of disk, and a LibTorch takes up to 2 GB with its download. So
        # no job has more than three, or more than one beside a wheel, which takes 5 GB.
        include:
          - name: matrix
            steps: "'./dev matrix x86_64 aarch64 s390x' './dev matrix --planted' './dev armbench'"
          - name: kernels
            steps: "'./dev matrix avx512' './dev dispatch'"
          - name: old-releases
            steps: "'./dev compat 1.13 2.1 2.3'"
          - name: middle-releases
            steps: "'./dev compat 2.4 2.5 2.7'"
          - name: new-releases
            steps: "'./dev compat 2.9 2.12 2.14'"
          - name: pytorch
            steps: "'./dev pytorch 1.13 2.6'"
          - name: frontend
            steps: "'./dev pytorch 2.14' './dev gate --parsers' './dev test tsan' './dev header --nvcc'"
          - name: newest-wheel
            steps: "'./dev compat pypi' './dev pytorch pypi' './dev parserbench' './dev bench --json build/bench.json'"
          - name: old-abi-wheel
            steps: "'./dev compat pypi-2.5'"
          - name: fuzzing
            steps: "'./dev fuzz --seconds-each 1200 --max-length 4096'"
          - name: planted
            steps: "'./dev mutants' './dev mutants --upstream'"
          - name: package
            steps: "'./dev package --test' './dev demo' './dev commandbench'"
          - name: speed
            steps: "'./dev gate' './dev header --measure' './dev lint --deep'"
    uses: ./.github/workflows/run.yml
    with:
      name: ${{ matrix.name }}
      command: ./dev ci ${{ matrix.steps }}
