FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y ninja-build zip libhwy-dev
# Give this the address of the public repository as its default when submitting the project.
ARG TSLEX_REPOSITORY
RUN git clone --depth 1 "$TSLEX_REPOSITORY" tslex && cp tslex/.clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/tslex
