# A separate object library, so that ./dev compat need not build all of tslex::model.
add_library(tslex_syntax OBJECT literals.cpp syntax.cpp)
target_link_libraries(tslex_syntax PRIVATE tslex::bulk)

add_library(
  tslex_model STATIC archive.cpp container.cpp diagnosis.cpp differences.cpp findings.cpp identify.cpp
                     line_reader.cpp locals.cpp model.cpp names.cpp outline.cpp pickle.cpp repair.cpp
                     survey.cpp zip_stream.cpp $<TARGET_OBJECTS:tslex_syntax>)
add_library(tslex::model ALIAS tslex_model)
target_link_libraries(tslex_model PUBLIC tslex::bulk PRIVATE PkgConfig::tslex_libzip)
set_target_properties(tslex_model PROPERTIES EXPORT_NAME model)

foreach(target tslex_syntax tslex_model)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                                             EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
endforeach()
