cmake_minimum_required(VERSION 3.25)
project(
  tslex
  VERSION 0.1.0
  DESCRIPTION "A fast, well-tested TorchScript lexer"
  LANGUAGES CXX)

option(TSLEX_DEVELOP "Build the tests, fuzzers and benchmarks" ${PROJECT_IS_TOP_LEVEL})

list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
if(NOT TARGET torch)
  find_package(LibTorch)
endif()

if(TSLEX_DEVELOP)
  include(Develop)
endif()

find_package(hwy CONFIG QUIET)
add_subdirectory(lexer)

if(TSLEX_DEVELOP)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
  add_subdirectory(bench)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(Install)
endif()
