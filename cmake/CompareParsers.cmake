# cmake -DPROGRAM=... -DLIBRARY=... -DLIBTORCH=... -DFOLDER=... -P: runs print_results with and
# without the library. Unless the results are equal, it deletes the library and stops.
cmake_minimum_required(VERSION 3.25)

# The leading space keeps CMake from wrapping the text.
function(refuse text)
  file(REMOVE ${LIBRARY})
  message(FATAL_ERROR " tslex::frontend: ${text}")
endfunction()

# Sets `lexer` to the one in use, and leaves the results in a file of this name.
function(print_results name preload)
  # A project that sets CMAKE_SKIP_RPATH has left the program no way to find LibTorch.
  cmake_path(GET LIBTORCH PARENT_PATH libraries)
  # A sanitizer's runtime, if the project uses one, would object to coming second.
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env --modify LD_LIBRARY_PATH=path_list_append:${libraries} LD_PRELOAD=${preload}
            ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0 ${PROGRAM}
    WORKING_DIRECTORY ${FOLDER} OUTPUT_VARIABLE output ERROR_VARIABLE why RESULT_VARIABLE failed)
  if(failed)
    refuse("the comparison with LibTorch's parsers could not run on ${name}:\n ${why}")
  endif()
  string(SUBSTRING "${output}" 0 5 first_line)
  string(SUBSTRING "${output}" 6 -1 results)
  file(WRITE ${FOLDER}/${name}.txt "${results}")
  set(lexer ${first_line} PARENT_SCOPE)
endfunction()

# The loader would split the library's own path at a space or a colon.
file(MAKE_DIRECTORY ${FOLDER})
file(CREATE_LINK ${LIBRARY} ${FOLDER}/preload.so SYMBOLIC)

print_results(PyTorch "")
print_results(tslex ./preload.so)
if(NOT lexer STREQUAL tslex)
  refuse("the library loads, but LibTorch does not call it.")
endif()

execute_process(COMMAND diff PyTorch.txt tslex.txt WORKING_DIRECTORY ${FOLDER}
                OUTPUT_VARIABLE differences RESULT_VARIABLE differ)
if(differ)
  string(REGEX MATCH "\n<[^\n]*" theirs "${differences}")
  string(REGEX MATCH "\n>[^\n]*" ours "${differences}")
  string(SUBSTRING "${theirs}" 0 600 theirs)
  string(SUBSTRING "${ours}" 0 600 ours)
  string(REPLACE "\n<" "\n PyTorch:" theirs "${theirs}")
  string(REPLACE "\n>" "\n tslex:  " ours "${ours}")
  refuse("this LibTorch parses differently, so tslex does not support it.${theirs}${ours}")
endif()
