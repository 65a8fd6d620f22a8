# With TSLEX_FUZZING_ENGINE set, this build makes the fuzzers itself. Otherwise each fuzz_* target
# drives a second build with clang, whatever the compiler here is.
set(TSLEX_FUZZING_ENGINE "" CACHE STRING "What links a fuzzing engine, such as -fsanitize=fuzzer")

# The oracle includes nothing of the product. Building it without instrumentation makes the fuzzers
# several times as fast, and the asan preset checks it on the same corpus.
option(TSLEX_FAST_ORACLE "Sanitize only the code under test" OFF)
if(TSLEX_FAST_ORACLE)
  set(plain -fno-sanitize=all -U_GLIBCXX_ASSERTIONS)
  set(support ${PROJECT_SOURCE_DIR}/support)
  set_source_files_properties(
    ${support}/call_properties.cpp ${support}/core_properties.cpp ${support}/generator.cpp
    ${support}/scaling.cpp ${support}/sources.cpp ${support}/torch_lexers.cpp
    ${support}/torch_properties.cpp
    TARGET_DIRECTORY tslex_support PROPERTIES COMPILE_OPTIONS "${plain}")
  set_source_files_properties(engine_entry.cpp mutator.cpp PROPERTIES COMPILE_OPTIONS "${plain}")
  set_source_files_properties(
    ${PROJECT_SOURCE_DIR}/lexer/reference/reference.cpp
    TARGET_DIRECTORY tslex_reference PROPERTIES COMPILE_OPTIONS "${plain}")
endif()

add_library(replay_main OBJECT EXCLUDE_FROM_ALL replay_main.cpp)
add_library(mutator OBJECT EXCLUDE_FROM_ALL mutator.cpp)
target_link_libraries(replay_main PRIVATE tslex_support)
target_link_libraries(mutator PRIVATE tslex_support)
add_custom_target(fuzzers)

# Defines entry_KIND, the engine's entry points with these default flags.
function(tslex_add_entry kind flags)
  add_library(entry_${kind} OBJECT EXCLUDE_FROM_ALL engine_entry.cpp)
  target_link_libraries(entry_${kind} PRIVATE tslex_support)
  target_compile_definitions(entry_${kind} PRIVATE "TSLEX_DEFAULT_FLAGS=${flags}")
endfunction()
# A custom mutator would switch off libFuzzer's slow growth of the inputs.
tslex_add_entry(text [["-len_control=100"]])
# With so many edges, the entropic schedule would take a third of the time.
tslex_add_entry(models [["-malloc_limit_mb=64", "-rss_limit_mb=512", "-entropic=0"]])
# PyTorch's schema parser interns each new name, and libFuzzer would answer each with a slow leak
# check. LeakSanitizer still checks at exit.
tslex_add_entry(parsers [["-len_control=100", "-detect_leaks=0"]])
tslex_add_entry(syntax [["-len_control=100", "-detect_leaks=0"]])
if(NOT LibTorch_FOUND)
  target_compile_definitions(entry_text PRIVATE TSLEX_CORE_ONLY)
endif()

# Defines fuzz_NAME, and a test that replays its corpus. A target that reads MODELS has the corpus
# and the dictionary of saved models, and tight memory limits.
function(tslex_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MODELS;FINDS_UPSTREAM_BUGS" "" "LIBRARIES")
  set(corpus ${PROJECT_SOURCE_DIR}/corpus)
  set(dictionaries torchscript)
  set(entry entry_text)
  if(TARGET entry_${name})
    set(entry entry_${name})
  endif()
  if(arg_MODELS)
    string(APPEND corpus /models)
    list(APPEND dictionaries models)
    set(entry entry_models)
  else()
    list(APPEND arg_LIBRARIES tslex_any_support)
  endif()
  add_library(check_${name} OBJECT EXCLUDE_FROM_ALL fuzz_${name}.cpp)
  target_link_libraries(check_${name} PUBLIC ${arg_LIBRARIES})

  if(TSLEX_FUZZING_ENGINE)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE check_${name} ${entry} mutator ${TSLEX_FUZZING_ENGINE})
    list(TRANSFORM dictionaries REPLACE ".+" ${PROJECT_SOURCE_DIR}/dictionaries/\\0.dict)
    add_custom_command(OUTPUT fuzz_${name}.dict COMMAND cat ${dictionaries} > fuzz_${name}.dict
                       DEPENDS ${dictionaries})
    target_sources(check_${name} PRIVATE fuzz_${name}.dict)
  else()
    add_custom_target(
      fuzz_${name}
      COMMAND ${CMAKE_COMMAND} -DTARGET=fuzz_${name} -DSOURCE=${PROJECT_SOURCE_DIR} -DCORPUS=${corpus}
              -DOUTPUT=${PROJECT_BINARY_DIR} -DLIBTORCH=$<$<BOOL:${LibTorch_FOUND}>:${LibTorch_ROOT}>
              -P ${PROJECT_SOURCE_DIR}/cmake/BuildFuzzer.cmake
      USES_TERMINAL VERBATIM)
  endif()

  if(NOT arg_FINDS_UPSTREAM_BUGS)
    add_dependencies(fuzzers fuzz_${name})
    add_executable(replay_${name})
    target_link_libraries(replay_${name} PRIVATE check_${name} replay_main)
    add_dependencies(test_programs replay_${name})
    add_test(NAME Corpus.${name} COMMAND replay_${name} ${corpus}/written ${corpus}/found)
    set_tests_properties(Corpus.${name} PROPERTIES LABELS "replay;replay_${name}")
  endif()
endfunction()

tslex_add_fuzzer(lexer)
tslex_add_fuzzer(tokens)
if(LibTorch_FOUND)
  foreach(name stock cord calls turns)
    tslex_add_fuzzer(${name})
  endforeach()
  tslex_add_fuzzer(upstream FINDS_UPSTREAM_BUGS)
endif()
if(TARGET tslex::bulk)
  tslex_add_fuzzer(bulk LIBRARIES tslex::bulk)
endif()
if(TARGET tslex_model_support)
  foreach(name archive pickle repair)
    tslex_add_fuzzer(${name} MODELS LIBRARIES tslex_model_support)
  endforeach()
endif()
if(TARGET tslex_parser_support)
  tslex_add_fuzzer(syntax LIBRARIES tslex_parser_support)
endif()
if(TARGET tslex_frontend_support)
  tslex_add_fuzzer(parsers LIBRARIES tslex_frontend_support)
endif()

add_executable(print_dictionary print_dictionary.cpp)
target_link_libraries(print_dictionary PRIVATE tslex_support)
tslex_add_freshness_test(Dictionary.IsFresh dictionaries/torchscript.dict dictionary print_dictionary)
