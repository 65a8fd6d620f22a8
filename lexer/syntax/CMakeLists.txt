add_library(tslex_syntax STATIC diagnostics.cpp literals.cpp parse.cpp)
add_library(tslex::syntax ALIAS tslex_syntax)
target_link_libraries(tslex_syntax PUBLIC tslex_core)
set_target_properties(tslex_syntax PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME syntax
                                              EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
