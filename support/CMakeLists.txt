# What the tests, fuzzers and benchmarks share.
add_library(tslex_support STATIC core_lexer.cpp core_properties.cpp documents.cpp generator.cpp
                                 scaling.cpp)
target_include_directories(tslex_support PUBLIC ..)
target_link_libraries(tslex_support PUBLIC tslex_reference)

add_library(tslex_allocations OBJECT allocations.cpp)
target_link_options(tslex_allocations INTERFACE LINKER:--wrap=realloc)

# For programs that use the drop-in where there is a LibTorch, and otherwise the core.
add_library(tslex_any_support INTERFACE)
target_link_libraries(tslex_any_support INTERFACE tslex_support)

if(LibTorch_FOUND)
  tslex_add_for_both_lexers(driver driver.cpp)
  add_library(tslex_torch_support STATIC call_properties.cpp sources.cpp torch_lexers.cpp
                                         torch_properties.cpp)
  target_link_libraries(tslex_torch_support PUBLIC tslex_support PRIVATE driver_stock driver_tslex
                                                                         tslex::libtorch)
  target_link_libraries(tslex_any_support INTERFACE tslex_torch_support)
  target_compile_definitions(tslex_any_support INTERFACE TSLEX_HAS_LIBTORCH)
endif()

if(TARGET tslex::model)
  add_library(tslex_model_support STATIC model_properties.cpp zipped.cpp)
  target_link_libraries(tslex_model_support PUBLIC tslex_support tslex::model PRIVATE PkgConfig::tslex_libzip)
endif()

if(LibTorch_FOUND AND NOT CMAKE_CROSSCOMPILING)
  add_library(tslex_parser_support STATIC grammar_generator.cpp stock_parsers.cpp syntax_properties.cpp
                                          ${PROJECT_SOURCE_DIR}/lexer/frontend/comparison/describe.cpp)
  target_link_libraries(tslex_parser_support PUBLIC tslex_support tslex::syntax PRIVATE tslex::libtorch)

  # The frontend's parsers are linked into the program, where a sanitizer sees them, and interpose
  # LibTorch's as the library does.
  _tslex_add_parsers(tslex_tested_parsers)
  _tslex_find_prebuilt(libtorch include libraries)
  add_library(tslex_frontend_support STATIC parser_properties.cpp)
  target_link_libraries(tslex_frontend_support PUBLIC tslex_parser_support tslex_torch_support
                        ${libtorch} ${libraries} INTERFACE $<TARGET_OBJECTS:tslex_tested_parsers>)
  add_dependencies(tslex_frontend_support tslex_tested_parsers)
  target_link_options(tslex_frontend_support INTERFACE -rdynamic)
endif()
