# Settings and dependencies for working on tslex itself. Users of the library get none of this.

string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wpedantic)

# A part whose dependency is missing is left out, and the presets make that an error.
find_package(Threads REQUIRED)
if(LibTorch_HAS_OLD_STRING_ABI)
  # The system's GoogleTest has the new one, so it is built again from Debian's copy of its source.
  add_compile_definitions(_GLIBCXX_USE_CXX11_ABI=0)
  set(INSTALL_GTEST OFF)
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
  set_property(TARGET gtest gtest_main gmock PROPERTY COMPILE_WARNING_AS_ERROR OFF)
  set(GTest_FOUND TRUE)
else()
  find_package(GTest)
endif()
find_package(benchmark CONFIG)
find_package(absl CONFIG QUIET)
find_package(Python3 3.11 COMPONENTS Interpreter)

add_custom_target(test_programs)

# Compiles one source twice, as NAME_tslex against the drop-in and as NAME_stock against
# PyTorch's lexer under other names.
function(tslex_add_for_both_lexers name source)
  add_library(${name}_tslex OBJECT ${source})
  target_link_libraries(${name}_tslex PRIVATE tslex::dropin tslex_support ${ARGN})
  add_library(${name}_stock OBJECT ${source})
  target_link_libraries(${name}_stock PRIVATE tslex::libtorch tslex_support ${ARGN})
  target_compile_definitions(${name}_stock PRIVATE TSLEX_USE_STOCK)
endfunction()

file(WRITE ${PROJECT_BINARY_DIR}/toolchain.json
     "{\"compiler\": \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\", "
     "\"libtorch\": \"${LibTorch_VERSION}\", \"architecture\": \"${CMAKE_SYSTEM_PROCESSOR}\"}\n")

# A test that a program prints exactly what a file in the tree holds.
function(tslex_add_freshness_test name file generator program)
  add_dependencies(test_programs ${program})
  add_test(NAME ${name}
           COMMAND ${CMAKE_COMMAND} -DFILE=${PROJECT_SOURCE_DIR}/${file} -DGENERATOR=${generator}
                   "-DCOMMAND=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${program}>;${ARGN}"
                   -P ${PROJECT_SOURCE_DIR}/cmake/CompareOutput.cmake)
  set_tests_properties(${name} PROPERTIES LABELS ${program})
endfunction()
