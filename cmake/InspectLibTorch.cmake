# cmake -DINCLUDE=... -DLIBRARY=... -DREADELF=... -DOUTPUT=... -P: stops unless this LibTorch's
# parsers can be replaced, and writes the fingerprint that the guard checks at load time.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/LibTorchVersion.cmake)

# The leading space keeps CMake from wrapping the text.
function(refuse)
  string(CONCAT text ${ARGV})
  message(FATAL_ERROR " tslex::frontend: ${text}")
endfunction()

tslex_read_libtorch_version(${INCLUDE} version)

if(LIBRARY MATCHES "\\.a$")
  refuse("${LIBRARY} is a static library, whose parsers cannot be replaced at load time.")
endif()

# conda-forge's LibTorch has no build ID. These sizes change with the code, and survive strip and
# patchelf.
set(ENV{LC_ALL} C)
execute_process(COMMAND ${READELF} --wide --segments ${LIBRARY} OUTPUT_VARIABLE segments
                COMMAND_ERROR_IS_FATAL ANY)
set(columns " +0x[0-9a-f]+ 0x[0-9a-f]+ 0x[0-9a-f]+ 0x[0-9a-f]+ (0x[0-9a-f]+) ")
string(REGEX MATCH "LOAD${columns}R E" code "${segments}")
set(code_size ${CMAKE_MATCH_1})
string(REGEX MATCH "GNU_EH_FRAME${columns}" index "${segments}")
set(unwind_index_size ${CMAKE_MATCH_1})
if(NOT code OR NOT index)
  refuse("${READELF} shows no code segment and unwind index in ${LIBRARY}.")
endif()

set(text "#define TSLEX_BUILT_FOR \"${version}\", R\"path(${LIBRARY})path\", {${code_size}, ${unwind_index_size}}\n")
if(EXISTS ${OUTPUT})
  file(READ ${OUTPUT} old_text)
  if(old_text STREQUAL text)
    return()
  endif()
endif()

# Linked with -Bsymbolic, LibTorch would go on calling its own parsers.
execute_process(COMMAND ${READELF} --wide --relocs ${LIBRARY}
                COMMAND grep -c -e _ZN5torch3jit11parseSchemaE -e _ZN5torch3jit6ParserC1E
                OUTPUT_VARIABLE count OUTPUT_STRIP_TRAILING_WHITESPACE)
if(count LESS 2)
  refuse("${LIBRARY} calls its parsers directly, so no library can replace them.")
endif()

file(WRITE ${OUTPUT} "${text}")
