# tslex_add_frontend(PYTORCH_SOURCE) defines tslex::frontend: PyTorch's own parsers, rebuilt on the
# drop-in as libtslex_frontend.so. LibTorch calls its parsers through its global offset table, so
# the dynamic loader binds those calls to this library if it comes first.

function(tslex_add_frontend source)
  _tslex_add_parsers(tslex_frontend "${source}" tslex::dropin)
  add_library(tslex::frontend ALIAS tslex_frontend)

  # A program that only calls torch::jit::load needs no symbol of ours, so --as-needed would drop it.
  set(keep "-Wl,--push-state,--no-as-needed \"$<TARGET_FILE:tslex_frontend>\" -Wl,--pop-state")
  # As a link option it precedes every library, whatever the order in target_link_libraries.
  target_link_options(tslex_frontend INTERFACE "SHELL:${keep}")
  # Under policies older than CMake 3.17, only this passes through a static library.
  target_link_libraries(tslex_frontend INTERFACE "${keep}")

  get_property(here GLOBAL PROPERTY TSLEX_FRONTEND_FOLDER)
  file(GENERATE OUTPUT $<TARGET_FILE_DIR:tslex_frontend>/tslex_frontend.py
       INPUT ${here}/tslex_frontend.py TARGET tslex_frontend)
endfunction()

# The benchmarks also call this with LibTorch's own lexer.
function(_tslex_add_parsers target source lexer)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    message(FATAL_ERROR "tslex::frontend needs Linux: it relies on ELF symbol interposition.")
  endif()
  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  _tslex_find_prebuilt(libtorch include libraries)
  list(GET libraries 0 library)

  # Run now, to fail early, and in every build, because LibTorch can be replaced in place.
  set(built_for ${CMAKE_CURRENT_BINARY_DIR}/${target}_built_for.cpp)
  set(inspect ${CMAKE_COMMAND} -DSOURCE=${source} -DINCLUDE=${include} -DLIBRARY=${library}
              -DREADELF=${CMAKE_READELF} -DOUTPUT=${built_for}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/InspectLibTorch.cmake)
  execute_process(COMMAND ${inspect} COMMAND_ERROR_IS_FATAL ANY)
  add_custom_target(${target}_inspect COMMAND ${inspect} BYPRODUCTS ${built_for} VERBATIM
                    COMMENT "Checking that PyTorch's source matches LibTorch")

  # lexer.cpp stays prebuilt, because the prebuilt code that advances a Lexer needs its trie.
  set(parsers frontend/parser.cpp frontend/function_schema_parser.cpp
              frontend/schema_type_parser.cpp ir/irparser.cpp)
  list(TRANSFORM parsers PREPEND ${source}/torch/csrc/jit/)
  get_property(here GLOBAL PROPERTY TSLEX_FRONTEND_FOLDER)
  set(own guard.cpp python_guard.cpp helpers.cpp hidden_symbols.cpp)
  list(TRANSFORM own PREPEND ${here}/)
  add_library(${target} SHARED ${parsers} ${own} ${built_for})
  add_dependencies(${target} ${target}_inspect)
  set_property(SOURCE ${parsers} PROPERTY COMPILE_OPTIONS -w)
  set_property(SOURCE ${parsers} ${own} APPEND PROPERTY OBJECT_DEPENDS ${built_for})

  # Only LibTorch's installed headers are used, never the source tree's.
  target_link_libraries(${target} PRIVATE ${lexer} ${libtorch} ${libraries} ${CMAKE_DL_LIBS})
  target_include_directories(${target} PRIVATE ${here})
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_compile_definitions(${target} PRIVATE CAFFE2_BUILD_MAIN_LIB NDEBUG)
  # Whatever the build type: it replaces optimized code.
  target_compile_options(${target} PRIVATE -O3 -fno-semantic-interposition)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # The parsers are many small calls that copy trees, ranges and strings. Inlining them across
    # files is worth a tenth of their time.
    set(inlining -flto=auto -finline-limit=5000 --param=inline-unit-growth=1000
                 --param=large-function-growth=2000 --param=large-stack-frame-growth=5000)
    target_compile_options(${target} PRIVATE ${inlining})
    target_link_options(${target} PRIVATE ${inlining} -w)
  endif()
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden
                        VISIBILITY_INLINES_HIDDEN ON TSLEX_LIBTORCH ${library})
  # initfirst runs the guard before LibTorch's initializers, which call the parsers. With lazy
  # binding the guard, and not the loader, is the first to object to another LibTorch.
  target_link_options(${target} PRIVATE "LINKER:-z,defs,-z,initfirst,-z,lazy,-Bsymbolic-functions"
                      "LINKER:--version-script=${here}/exports.map")
endfunction()

# Sets the LibTorch target, its include folder, and the libraries that the parsers call into.
function(_tslex_find_prebuilt target_variable include_variable libraries_variable)
  if(TARGET torch_cpu)
    set(target torch)
    get_target_property(library torch_cpu LOCATION)
  elseif(TARGET tslex::libtorch)
    set(target tslex::libtorch)
    get_target_property(library ${target} INTERFACE_LINK_LIBRARIES)
    list(GET library 0 library)
  else()
    message(FATAL_ERROR "tslex::frontend needs LibTorch: call find_package(Torch) first.")
  endif()
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  list(GET folders 0 include)

  set(libraries ${library})
  file(STRINGS ${include}/c10/macros/cmake_macros.h uses_glog REGEX "^#define C10_USE_GLOG")
  if(uses_glog)
    find_library(tslex_glog glog REQUIRED)
    list(APPEND libraries ${tslex_glog})
  endif()

  set(${target_variable} ${target} PARENT_SCOPE)
  set(${include_variable} ${include} PARENT_SCOPE)
  set(${libraries_variable} ${libraries} PARENT_SCOPE)
endfunction()
