cmake_minimum_required(VERSION 3.25)
project(
  tslex
  VERSION 0.2.0
  DESCRIPTION "A fast, well-tested TorchScript lexer"
  LANGUAGES CXX)

option(TSLEX_DEVELOP "Build the tests, fuzzers and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TSLEX_COMMAND "Build the tslex command" ${PROJECT_IS_TOP_LEVEL})

list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
if(NOT TARGET torch)
  find_package(LibTorch)
endif()

if(PROJECT_IS_TOP_LEVEL)
  # A conda prefix holds its own builds of other libraries, which must not mix with the system's.
  if(LibTorch_FOUND AND EXISTS ${LibTorch_ROOT}/conda-meta)
    list(APPEND CMAKE_IGNORE_PREFIX_PATH ${LibTorch_ROOT})
  endif()
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()
find_package(hwy CONFIG QUIET)

if(TSLEX_DEVELOP)
  include(Develop)
endif()

add_subdirectory(lexer)

if(TSLEX_DEVELOP)
  enable_testing()
  add_subdirectory(support)
  add_subdirectory(tests)
  add_subdirectory(fuzz)
  add_subdirectory(bench)
endif()

if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  include(InstallWheel)
elseif(PROJECT_IS_TOP_LEVEL)
  include(Install)
endif()
