FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y ninja-build zip libhwy-dev
COPY . $SRC/tslex
WORKDIR $SRC/tslex
COPY .clusterfuzzlite/build.sh $SRC/
