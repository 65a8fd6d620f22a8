find_program(RE2C re2c)
find_path(CALLGRIND_INCLUDE valgrind/callgrind.h)
foreach(needed LibTorch_FOUND benchmark_FOUND absl_FOUND hwy_FOUND tslex_libzip_FOUND Python3_FOUND RE2C
               CALLGRIND_INCLUDE)
  if(NOT ${needed})
    message(STATUS "The benchmarks are left out for want of ${needed}. ./dev bench installs all they need.")
    return()
  endif()
endforeach()

# Both lexers get the same flags, whatever the build type. Never -march=native.
add_compile_options(-O2)
add_compile_definitions(NDEBUG)

add_executable(export_workloads export_workloads.cpp)
target_link_libraries(export_workloads PRIVATE tslex_harness tslex::libtorch)

set(workloads ${PROJECT_BINARY_DIR}/workloads)
add_custom_command(
  OUTPUT ${workloads}/schemas.txt
  COMMAND export_workloads ${workloads} ${Python3_STDLIB}
  DEPENDS export_workloads
  COMMENT "Collecting benchmark inputs from LibTorch")
add_custom_target(workloads ALL DEPENDS ${workloads}/schemas.txt)

tslex_add_for_both_lexers(bench_patterns patterns.cpp benchmark::benchmark)

add_library(bench_floor OBJECT floor.cpp)
target_link_libraries(bench_floor PRIVATE tslex::dropin tslex_harness benchmark::benchmark)

# The fastest of re2c's ways to generate code here.
add_custom_command(
  OUTPUT re2c_scanner.cpp
  COMMAND ${RE2C} --computed-gotos -o re2c_scanner.cpp ${CMAKE_CURRENT_SOURCE_DIR}/re2c_scanner.re
  DEPENDS re2c_scanner.re)
add_library(bench_re2c OBJECT re2c_scanner.cpp)
target_include_directories(bench_re2c PRIVATE .)
target_compile_options(bench_re2c PRIVATE -Wno-pedantic -Wno-implicit-fallthrough)
target_link_libraries(bench_re2c PUBLIC tslex::bulk)

# Kept away from LibTorch's include folder, which may hold an abseil of its own.
add_executable(tslex_bench main.cpp bulk_suite.cpp dropin_suite.cpp syntax_suite.cpp)
target_compile_definitions(tslex_bench PRIVATE TSLEX_WORKLOADS="${workloads}")
target_link_libraries(
  tslex_bench PRIVATE bench_patterns_stock bench_patterns_tslex bench_floor bench_re2c tslex_torch_harness
                      tslex_parser_harness tslex_allocations benchmark::benchmark absl::flags_parse)

add_executable(parser_bench parsers.cpp)
target_link_libraries(parser_bench PRIVATE tslex_harness tslex::libtorch benchmark::benchmark)

if(TARGET tslex_frontend)
  # The same sources, flags and helpers, so that only the lexer differs.
  _tslex_add_parsers(stock_frontend ${TSLEX_PYTORCH_SOURCE} "")
endif()
