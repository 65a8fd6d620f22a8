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

if(TARGET tslex::model AND LibTorch_FOUND)
  add_library(tslex_parser_support STATIC parsers.cpp script_generator.cpp syntax_properties.cpp
                                          $<TARGET_OBJECTS:tslex_syntax>)
  target_link_libraries(tslex_parser_support PUBLIC tslex_support tslex::bulk PRIVATE tslex::libtorch)
endif()

if(TARGET tslex_parser_support AND TSLEX_PYTORCH_SOURCE)
  # PyTorch's parsers on the drop-in, renamed so that they can stand beside the prebuilt ones.
  set(parsers parser.cpp function_schema_parser.cpp schema_type_parser.cpp)
  list(TRANSFORM parsers PREPEND ${TSLEX_PYTORCH_SOURCE}/torch/csrc/jit/frontend/)
  add_library(tslex_renamed_parsers STATIC ${parsers} parsers.cpp parser_properties.cpp)
  set_property(SOURCE ${parsers} PROPERTY COMPILE_OPTIONS -w -std=c++17 -fno-sanitize=undefined)
  foreach(name Parser ParserImpl SchemaTypeParser mergeTypesFromTypeComment parseName parseSchema
               parseSchemaOrName)
    target_compile_definitions(tslex_renamed_parsers PRIVATE ${name}=${name}OnTslex)
  endforeach()
  _tslex_find_prebuilt(libtorch include libraries)
  target_link_libraries(tslex_renamed_parsers PUBLIC tslex_parser_support
                        PRIVATE tslex::dropin ${libraries})
endif()
