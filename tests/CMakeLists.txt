add_subdirectory(harness)

if(NOT GTest_FOUND)
  message(STATUS "The tests are left out: install libgtest-dev and libgmock-dev.")
  return()
endif()
include(GoogleTest)

function(tslex_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  add_dependencies(test_programs ${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
                       PROPERTIES LABELS ${name})
endfunction()

add_library(language_tests OBJECT language_test.cpp)
target_link_libraries(language_tests PRIVATE tslex_harness GTest::gtest)

tslex_add_tests(core_tests SOURCES core/core_test.cpp core/reference_test.cpp
                LIBRARIES language_tests tslex_harness)

if(LibTorch_FOUND)
  tslex_add_tests(dropin_tests SOURCES dropin/comparison_test.cpp
                  LIBRARIES language_tests tslex_torch_harness)
  tslex_add_tests(interface_tests SOURCES dropin/interface_test.cpp
                  LIBRARIES tslex::dropin tslex_torch_harness GTest::gmock)
  tslex_add_tests(boundary_tests SOURCES dropin/boundary_test.cpp
                  LIBRARIES tslex::dropin tslex_torch_harness)
  tslex_add_tests(process_tests SOURCES dropin/process_test.cpp
                  LIBRARIES tslex_torch_harness Threads::Threads)
  tslex_add_tests(scale_tests SOURCES dropin/scale_test.cpp
                  LIBRARIES tslex::dropin tslex_torch_harness tslex_allocations Threads::Threads)

  add_executable(tslex_diff diff_main.cpp)
  target_link_libraries(tslex_diff PRIVATE tslex_torch_harness)
endif()
