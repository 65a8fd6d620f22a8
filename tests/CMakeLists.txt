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
  if(CMAKE_CROSSCOMPILING)
    # LibTorch takes seconds to load under an emulator, so each program runs whole.
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES LABELS ${name} FAIL_REGULAR_EXPRESSION " 0 tests;SKIPPED")
  else()
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES
                         PROPERTIES LABELS ${name})
  endif()
endfunction()

# Makes a CTest test of each test method in this folder's test_*.py. The rest of the arguments are
# added to their environment.
function(tslex_add_python_tests label)
  set(environment PYTHONPATH=${PROJECT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/tests/project TSLEX_RECORDS=
                  TSLEX_BUILD=${PROJECT_BINARY_DIR} TSLEX_LIBTORCH=${LibTorch_ROOT} ${ARGN})
  # With no TZ, each mktime in libzip reloads the zone, under a glibc lock that TSan cannot see.
  list(APPEND environment TZ=UTC)
  file(GLOB modules CONFIGURE_DEPENDS test_*.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})
  foreach(file IN LISTS modules)
    cmake_path(GET file STEM module)
    file(STRINGS ${file} lines REGEX "^class |^    def test_")
    foreach(line IN LISTS lines)
      if(line MATCHES "^class ([A-Za-z]+)")
        set(class ${CMAKE_MATCH_1})
      elseif(line MATCHES "def (test_([a-z0-9_]+))")
        set(name ${class}.${CMAKE_MATCH_2})
        add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                 COMMAND ${Python3_EXECUTABLE} -m unittest ${module}.${class}.${CMAKE_MATCH_1})
        set_tests_properties(${name} PROPERTIES LABELS "${label};${module}" ENVIRONMENT "${environment}")
      endif()
    endforeach()
  endforeach()
endfunction()

add_library(language_tests OBJECT language_test.cpp)
target_link_libraries(language_tests PRIVATE tslex_support GTest::gtest)

tslex_add_tests(core_tests SOURCES core/core_test.cpp core/platform_test.cpp core/reference_test.cpp
                core/directives_test.cpp LIBRARIES language_tests tslex_support)
if(TARGET tslex::bulk)
  tslex_add_tests(bulk_tests SOURCES bulk/bulk_test.cpp
                  LIBRARIES language_tests tslex_support tslex::bulk hwy::hwy Threads::Threads)
  if(NOT CMAKE_CROSSCOMPILING)
    # Not named *_tests, so that ./dev coverage leaves it out.
    tslex_add_tests(extremes SOURCES bulk/extremes_test.cpp LIBRARIES tslex_support tslex::bulk)
  endif()
  tslex_add_tests(allocation_tests SOURCES bulk/allocation_test.cpp
                  LIBRARIES tslex_support tslex::bulk tslex_allocations)
endif()

if(TARGET tslex::model)
  tslex_add_tests(model_tests SOURCES model/container_test.cpp model/edge_cases_test.cpp
                  model/misprints_test.cpp model/model_test.cpp
                  model/pickle_test.cpp model/symbols_test.cpp
                  LIBRARIES tslex_model_support tslex_allocations GTest::gmock)
endif()
if(TARGET tslex_parser_support)
  tslex_add_tests(syntax_tests SOURCES syntax_test.cpp LIBRARIES tslex_parser_support)
endif()

set(TSLEX_CLAIMED_BYTE_ORDER ${CMAKE_CXX_BYTE_ORDER} CACHE STRING "LITTLE_ENDIAN or BIG_ENDIAN")
set_property(SOURCE core/platform_test.cpp
             PROPERTY COMPILE_DEFINITIONS CLAIMED_BYTE_ORDER="${TSLEX_CLAIMED_BYTE_ORDER}"
                      $<$<BOOL:${TSLEX_CLAIMED_CHAR}>:CLAIMED_CHAR="${TSLEX_CLAIMED_CHAR}">)

add_executable(print_digests print_digests.cpp)
target_link_libraries(print_digests PRIVATE tslex_any_support)
tslex_add_freshness_test(Digests.AreFresh tests/digests.txt digests print_digests
                         ${PROJECT_SOURCE_DIR}/corpus)

if(LibTorch_FOUND AND Python3_FOUND AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(project)
endif()

if(LibTorch_FOUND)
  tslex_add_tests(dropin_tests SOURCES dropin/comparison_test.cpp
                  LIBRARIES language_tests tslex_torch_support)
  # In Latin-1, bytes above 127 are letters. Its decimal mark is a comma.
  set(latin1 ${CMAKE_CURRENT_BINARY_DIR}/latin1)
  string(REGEX REPLACE "_ENDIAN" "-endian" order --${CMAKE_CXX_BYTE_ORDER})
  string(TOLOWER ${order} order)
  add_custom_command(OUTPUT ${latin1}/LC_CTYPE COMMAND localedef ${order} -i de_DE -f ISO-8859-1 ${latin1})
  target_sources(dropin_tests PRIVATE ${latin1}/LC_CTYPE)
  target_compile_definitions(dropin_tests PRIVATE LOCALE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
  tslex_add_tests(interface_tests SOURCES dropin/interface_test.cpp
                  LIBRARIES tslex::dropin tslex_torch_support GTest::gmock)
  tslex_add_tests(boundary_tests SOURCES dropin/boundary_test.cpp dropin/schemas_test.cpp
                  LIBRARIES tslex::dropin tslex_torch_support)
  tslex_add_tests(process_tests SOURCES dropin/process_test.cpp
                  LIBRARIES tslex_torch_support Threads::Threads)
  tslex_add_tests(scale_tests SOURCES dropin/scale_test.cpp
                  LIBRARIES tslex::dropin tslex_torch_support tslex_allocations Threads::Threads)

  add_custom_target(pytorch_programs)
  if(TARGET tslex_frontend_support)
    add_subdirectory(frontend)
  endif()
  if(TSLEX_TORCH_PYTHON)
    add_subdirectory(saved_models)
  endif()

  add_executable(tslex_diff diff_main.cpp)
  target_link_libraries(tslex_diff PRIVATE tslex_torch_support)
endif()
