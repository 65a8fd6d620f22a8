function(tslex_leave_out_unless what)
  foreach(needed IN LISTS ARGN)
    if(NOT ${needed})
      message(STATUS "${what} are left out for want of ${needed}. ./dev bench installs all they need.")
      set(is_left_out TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

if(LibTorch_HAS_OLD_STRING_ABI)
  set(why "The benchmarks cannot link a LibTorch with the string ABI from before C++11. Name another in LibTorch_ROOT.")
  message(STATUS ${why})
  foreach(target tslex_bench parser_bench workloads)
    add_custom_target(${target} COMMAND ${CMAKE_COMMAND} -E echo ${why} COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
  endforeach()
  return()
endif()

find_program(RE2C re2c)
tslex_leave_out_unless("The benchmarks" LibTorch_FOUND benchmark_FOUND hwy_FOUND RE2C)
if(is_left_out)
  return()
endif()

# Both lexers get the same flags, whatever the build type. Never -march=native.
add_compile_options(-O2)
add_compile_definitions(NDEBUG)

tslex_add_for_both_lexers(bench_patterns patterns.cpp benchmark::benchmark)

add_library(bench_floor OBJECT floor.cpp)
target_link_libraries(bench_floor PRIVATE tslex::dropin tslex_support benchmark::benchmark)

# The fastest of re2c's ways to generate code here.
add_custom_command(
  OUTPUT re2c_scanner.cpp
  COMMAND ${RE2C} --computed-gotos -o re2c_scanner.cpp ${CMAKE_CURRENT_SOURCE_DIR}/re2c_scanner.re
  DEPENDS re2c_scanner.re)
add_library(bench_re2c OBJECT re2c_scanner.cpp)
target_include_directories(bench_re2c PRIVATE . ../lexer)
target_compile_options(bench_re2c PRIVATE -Wno-pedantic -Wno-implicit-fallthrough)
target_link_libraries(bench_re2c PUBLIC tslex::bulk)

add_library(bench_suites STATIC suite.cpp bulk_suite.cpp dropin_suite.cpp)
target_link_libraries(bench_suites PUBLIC tslex_torch_support tslex::bulk benchmark::benchmark
                      PRIVATE bench_patterns_stock bench_patterns_tslex bench_floor bench_re2c)

add_executable(tslex_count EXCLUDE_FROM_ALL count_main.cpp)
target_link_libraries(tslex_count PRIVATE bench_suites)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/emulator.txt "${CMAKE_CROSSCOMPILING_EMULATOR}")

find_path(CALLGRIND_INCLUDE valgrind/callgrind.h)
tslex_leave_out_unless("The timings" absl_FOUND tslex_libzip_FOUND Python3_FOUND CALLGRIND_INCLUDE)
if(is_left_out)
  return()
endif()

add_executable(export_workloads export_workloads.cpp)
target_link_libraries(export_workloads PRIVATE tslex_support tslex::libtorch)

set(workloads ${PROJECT_BINARY_DIR}/workloads)
add_custom_command(
  OUTPUT ${workloads}/schemas.txt
  COMMAND export_workloads ${workloads} ${Python3_STDLIB}
  DEPENDS export_workloads
  COMMENT "Collecting benchmark inputs from LibTorch")
add_custom_target(workloads ALL DEPENDS ${workloads}/schemas.txt)

add_library(bench_parsers OBJECT parser_suite.cpp)
target_link_libraries(bench_parsers PRIVATE tslex::core tslex::libtorch benchmark::benchmark)

# main.cpp is kept away from LibTorch's include folder, which may hold an abseil of its own.
add_executable(tslex_bench main.cpp syntax_suite.cpp)
target_link_libraries(tslex_bench PRIVATE bench_suites tslex_parser_support tslex::bulk)
add_executable(parser_bench main.cpp suite.cpp)
target_link_libraries(parser_bench PRIVATE bench_parsers tslex_support benchmark::benchmark)
target_compile_definitions(parser_bench PRIVATE TSLEX_TIMES_PARSERS)
foreach(program tslex_bench parser_bench)
  target_compile_definitions(${program} PRIVATE TSLEX_WORKLOADS="${workloads}")
  target_link_libraries(${program} PRIVATE tslex_allocations absl::flags_parse)
endforeach()
