# With TSLEX_FUZZING_ENGINE set, this build makes the fuzzers itself. Otherwise each fuzz_* target
# drives a second build with clang, whatever the compiler here is.
set(TSLEX_FUZZING_ENGINE "" CACHE STRING "What links a fuzzing engine, such as -fsanitize=fuzzer")

# The code that only judges results includes nothing of the product, and the asan preset checks it
# on the same corpus. Leaving it plain here makes the fuzzers several times as fast.
option(TSLEX_FAST_ORACLE "Sanitize only the code under test" OFF)
if(TSLEX_FAST_ORACLE)
  set(harness ${PROJECT_SOURCE_DIR}/tests/harness)
  set_source_files_properties(
    ${harness}/call_properties.cpp ${harness}/core_properties.cpp ${harness}/generator.cpp
    ${harness}/sources.cpp ${harness}/torch_lexers.cpp ${harness}/torch_properties.cpp
    TARGET_DIRECTORY tslex_harness PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
  set_source_files_properties(
    ${PROJECT_SOURCE_DIR}/lexer/reference/reference.cpp
    TARGET_DIRECTORY tslex_reference PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()

set(dictionary ${PROJECT_SOURCE_DIR}/dictionaries/torchscript.dict)

set(targets lexer tokens)
if(LibTorch_FOUND)
  list(APPEND targets stock cord calls turns upstream)
endif()
if(TARGET tslex::bulk)
  list(APPEND targets bulk)
  set(bulk_needs tslex::bulk)
endif()
if(TARGET tslex_model_harness)
  list(APPEND targets archive pickle repair)
  set(archive_needs tslex_model_harness)
  set(pickle_needs tslex_model_harness)
  set(repair_needs tslex_model_harness)
endif()
if(TARGET tslex_parser_harness)
  list(APPEND targets syntax)
  set(syntax_needs tslex_parser_harness)
endif()

add_library(replay_main OBJECT EXCLUDE_FROM_ALL replay_main.cpp)
add_library(engine_entry OBJECT EXCLUDE_FROM_ALL engine_entry.cpp)
target_link_libraries(replay_main PRIVATE tslex_any_harness)
target_link_libraries(engine_entry PRIVATE tslex_any_harness)
add_custom_target(fuzzers)

foreach(name IN LISTS targets)
  add_library(check_${name} OBJECT EXCLUDE_FROM_ALL fuzz_${name}.cpp)
  target_link_libraries(check_${name} PUBLIC tslex_any_harness ${${name}_needs})

  if(TSLEX_FUZZING_ENGINE)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE check_${name} engine_entry ${TSLEX_FUZZING_ENGINE})
    configure_file(${dictionary} fuzz_${name}.dict COPYONLY)
  else()
    add_custom_target(
      fuzz_${name}
      COMMAND ${CMAKE_COMMAND} -DTARGET=fuzz_${name} -DSOURCE=${PROJECT_SOURCE_DIR}
              -DOUTPUT=${PROJECT_BINARY_DIR} -DLIBTORCH=$<$<BOOL:${LibTorch_FOUND}>:${LibTorch_ROOT}>
              -P ${PROJECT_SOURCE_DIR}/cmake/BuildFuzzer.cmake
      USES_TERMINAL VERBATIM)
  endif()

  if(NOT name STREQUAL upstream)
    add_dependencies(fuzzers fuzz_${name})
    add_executable(replay_${name})
    target_link_libraries(replay_${name} PRIVATE check_${name} replay_main)
    add_dependencies(test_programs replay_${name})
    add_test(NAME Corpus.${name} COMMAND replay_${name} ${PROJECT_SOURCE_DIR}/corpus)
    set_tests_properties(Corpus.${name} PROPERTIES LABELS replay)
  endif()
endforeach()

add_executable(print_dictionary print_dictionary.cpp)
target_link_libraries(print_dictionary PRIVATE tslex_harness)
tslex_add_freshness_test(Dictionary.IsFresh dictionaries/torchscript.dict dictionary print_dictionary)
