add_library(
  tslex_model STATIC archive.cpp container.cpp diagnosis.cpp differences.cpp findings.cpp identify.cpp
                     line_reader.cpp locals.cpp model.cpp names.cpp outline.cpp pickle.cpp repair.cpp
                     survey.cpp zip_stream.cpp)
add_library(tslex::model ALIAS tslex_model)
target_link_libraries(tslex_model PUBLIC tslex::bulk tslex::syntax PRIVATE PkgConfig::tslex_libzip)
target_include_directories(tslex_model PRIVATE ..)
target_compile_features(tslex_model PRIVATE cxx_std_20)
set_target_properties(tslex_model PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME model
                                             EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
