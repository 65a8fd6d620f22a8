#!/bin/bash
# Builds the fuzzers for ClusterFuzzLite and OSS-Fuzz, from the root of the checkout.
# Both compile against libc++, which no prebuilt LibTorch uses, so they fuzz the targets without it.
# Their runners have neither libhwy.so, which --as-needed drops, nor libzip. With no pkg-config, the
# model library is left out.
set -euo pipefail

build=${WORK:-$(mktemp -d)}/tslex
cmake -S . -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Fuzzing \
  -DCMAKE_CXX_COMPILER="$CXX" -DCMAKE_CXX_FLAGS="$CXXFLAGS" \
  -DTSLEX_FUZZING_ENGINE="$LIB_FUZZING_ENGINE" -DCMAKE_DISABLE_FIND_PACKAGE_LibTorch=ON \
  -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed
cmake --build "$build" --target fuzzers

for dictionary in "$build"/fuzz/*.dict; do
  name=$(basename "$dictionary" .dict)
  cp "$build/fuzz/$name" "$dictionary" "$OUT"
  zip -q -j -r "$OUT/${name}_seed_corpus.zip" corpus/written corpus/found
done
