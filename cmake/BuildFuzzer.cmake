# Builds the fuzzer TARGET from SOURCE with the libfuzzer preset, against LIBTORCH if it is
# given. Puts it in OUTPUT with its dictionary and a copy of its CORPUS.
cmake_minimum_required(VERSION 3.25)

set(build ${OUTPUT}/with-clang)

find_program(clang NAMES clang++)
if(NOT clang)
  message(FATAL_ERROR "Fuzzing needs clang. On Debian: apt install clang libclang-rt-dev llvm")
endif()
file(WRITE ${build}/probe.cpp [[extern "C" int LLVMFuzzerTestOneInput() { return 0; }]])
execute_process(COMMAND ${clang} -fsanitize=fuzzer,address,undefined probe.cpp -o probe
                WORKING_DIRECTORY ${build} RESULT_VARIABLE failed ERROR_VARIABLE why)
if(failed)
  message(FATAL_ERROR "Fuzzing needs clang's runtime. On Debian: apt install libclang-rt-dev\n${why}")
endif()

if(LIBTORCH)
  set(options -DLibTorch_ROOT=${LIBTORCH} -DCMAKE_DISABLE_FIND_PACKAGE_LibTorch=OFF)
else()
  set(options -DCMAKE_DISABLE_FIND_PACKAGE_LibTorch=ON)
  message(STATUS "No LibTorch was found, so ${TARGET} fuzzes the core against the reference")
endif()
execute_process(COMMAND ${CMAKE_COMMAND} --preset libfuzzer -B ${build} ${options}
                WORKING_DIRECTORY ${SOURCE} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${build} --target ${TARGET} COMMAND_ERROR_IS_FATAL ANY)

# libFuzzer writes into its corpus, so it gets a copy.
file(COPY ${CORPUS}/written ${CORPUS}/found DESTINATION ${OUTPUT}/corpus NO_SOURCE_PERMISSIONS)
file(COPY ${build}/fuzz/${TARGET}.dict DESTINATION ${OUTPUT})
file(COPY_FILE ${build}/fuzz/${TARGET} ${OUTPUT}/${TARGET} ONLY_IF_DIFFERENT)
