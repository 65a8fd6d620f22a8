# tslex_add_frontend() defines tslex::frontend: PyTorch's Parser and schema parser on tslex's
# grammars, as libtslex_frontend.so. LibTorch calls its parsers through its global offset table, so
# the dynamic loader binds those calls to this library if it comes first.

function(tslex_add_frontend)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    message(FATAL_ERROR "tslex::frontend needs Linux: it relies on ELF symbol interposition.")
  endif()
  get_property(here GLOBAL PROPERTY TSLEX_FRONTEND_FOLDER)
  _tslex_find_prebuilt(libtorch include libraries)
  list(GET libraries 0 library)

  # Run now, to fail early, and in every build, because LibTorch can be replaced in place.
  set(built_for ${CMAKE_CURRENT_BINARY_DIR}/tslex_built_for.h)
  set(inspect ${CMAKE_COMMAND} -DINCLUDE=${include} -DLIBRARY=${library} -DREADELF=${CMAKE_READELF}
              -DOUTPUT=${built_for} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/InspectLibTorch.cmake)
  execute_process(COMMAND ${inspect} COMMAND_ERROR_IS_FATAL ANY)
  add_custom_target(tslex_frontend_inspect COMMAND ${inspect} BYPRODUCTS ${built_for} VERBATIM
                    COMMENT "Checking whether LibTorch has changed")

  _tslex_add_parsers(tslex_parsers)
  add_library(tslex_frontend SHARED ${here}/guard.cpp ${here}/python_guard.cpp $<TARGET_OBJECTS:tslex_parsers>)
  add_library(tslex::frontend ALIAS tslex_frontend)
  target_link_libraries(tslex_frontend PRIVATE ${libtorch} ${libraries} ${CMAKE_DL_LIBS})
  set_target_properties(tslex_frontend PROPERTIES CXX_VISIBILITY_PRESET hidden
                        VISIBILITY_INLINES_HIDDEN ON TSLEX_LIBTORCH ${library})
  # initfirst runs the guard before LibTorch's initializers, which call the parsers. With lazy
  # binding the guard, and not the loader, is the first to object to another LibTorch. Trees point
  # into the library's code, so it is never unloaded.
  target_link_options(
    tslex_frontend PRIVATE "LINKER:-z,defs,-z,initfirst,-z,lazy,-z,nodelete,-Bsymbolic-functions"
                           "LINKER:--version-script=${here}/exports.map")

  add_executable(tslex_frontend_results EXCLUDE_FROM_ALL ${here}/comparison/print_results.cpp
                                                         ${here}/comparison/describe.cpp)
  target_link_libraries(tslex_frontend_results PRIVATE ${libtorch} ${libraries})
  # LibTorch may need a newer libstdc++ than the compiler has, and then brings it along.
  target_link_options(tslex_frontend_results PRIVATE LINKER:--allow-shlib-undefined)
  # It runs for a second, and would take longer than that to optimize.
  target_compile_options(tslex_frontend_results PRIVATE -O0)
  set_target_properties(tslex_frontend_results PROPERTIES UNITY_BUILD ON)

  foreach(target tslex_parsers tslex_frontend tslex_frontend_results)
    target_compile_features(${target} PRIVATE cxx_std_17)
    add_dependencies(${target} tslex_frontend_inspect)
    # A replaced LibTorch can have headers that are older than our objects.
    target_compile_options(${target} PRIVATE "SHELL:-include \"${built_for}\"")
  endforeach()

  if(CMAKE_CROSSCOMPILING)
    message(WARNING "tslex::frontend is cross-compiled, so it is not compared with LibTorch.")
  else()
    set(compare ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompareParsers.cmake)
    add_custom_command(
      TARGET tslex_frontend POST_BUILD
      COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:tslex_frontend_results> -DLIBTORCH=${library}
              -DLIBRARY=$<TARGET_FILE:tslex_frontend> -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/tslex_comparison
              -P ${compare}
      COMMENT "Comparing tslex::frontend with LibTorch's own parsers" VERBATIM)
    add_dependencies(tslex_frontend tslex_frontend_results)
    set_target_properties(tslex_frontend PROPERTIES
                          LINK_DEPENDS "${compare};$<TARGET_FILE:tslex_frontend_results>")
  endif()

  # A program that only calls torch::jit::load needs no symbol of ours, so --as-needed would drop it.
  set(keep "-Wl,--push-state,--no-as-needed \"$<TARGET_FILE:tslex_frontend>\" -Wl,--pop-state")
  # As a link option it precedes every library, whatever the order in target_link_libraries.
  target_link_options(tslex_frontend INTERFACE "SHELL:${keep}")
  # Under policies older than CMake 3.17, only this passes through a static library.
  target_link_libraries(tslex_frontend INTERFACE "${keep}")

  _tslex_add_python_module(${library})
endfunction()

# The replacements, as an object library. The tests link them into a program.
function(_tslex_add_parsers target)
  get_property(here GLOBAL PROPERTY TSLEX_FRONTEND_FOLDER)
  set(schemas arguments.cpp schema_parser.cpp schemas.cpp)
  set(trees helpers.cpp lowering.cpp parser.cpp rewrite_patterns.cpp ../syntax/literals.cpp)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL)
  # Most of the time goes to LibTorch's headers, so each group is one translation unit.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(group schemas trees)
    list(TRANSFORM ${group} PREPEND ${here}/)
    target_sources(${target} PRIVATE ${${group}})
    set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_link_libraries(${target} PRIVATE tslex::dropin)
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                             POSITION_INDEPENDENT_CODE ON)
  # Whatever the build type: it replaces optimized code.
  if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitized)
    target_compile_definitions(${target} PRIVATE NDEBUG)
    target_compile_options(${target} PRIVATE -O3 -fno-semantic-interposition)
  endif()
endfunction()

# tslex_frontend.py, and an empty library that needs ours and then PyTorch's Python bindings.
# Opening that one puts ours ahead of both parts of PyTorch, and makes no symbol global.
function(_tslex_add_python_module library)
  get_property(here GLOBAL PROPERTY TSLEX_FRONTEND_FOLDER)
  cmake_path(GET library PARENT_PATH folder)
  file(GLOB bindings ${folder}/libtorch_python.so)
  if(NOT bindings)
    return()
  endif()
  file(GENERATE OUTPUT $<TARGET_FILE_DIR:tslex_frontend>/tslex_frontend.py
       INPUT ${here}/tslex_frontend.py TARGET tslex_frontend)
  add_custom_command(
    TARGET tslex_frontend POST_BUILD
    COMMAND ${CMAKE_LINKER} -shared --no-as-needed --enable-new-dtags -z noexecstack
            -rpath $ORIGIN:${folder} $<TARGET_FILE:tslex_frontend> ${bindings}
            -o $<TARGET_FILE_DIR:tslex_frontend>/_tslex_frontend.so
    VERBATIM)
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
