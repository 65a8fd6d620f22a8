set(archive archive identify layout pickle zip_stream)
set(program bind_annotations bind_definitions bind_expressions bind_literals bind_statements builtins
            link load names program recovery)
set(check archive_rules examination findings misprint_rules name_rules reference_rules text_rules)
set(fix code_edits edits hazards new_names pickle_edits renamings repair)

add_library(tslex_model STATIC model.cpp)
# Most of the time goes to the standard headers, so each folder is one translation unit.
set_target_properties(tslex_model PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder archive program check fix)
  list(TRANSFORM ${folder} REPLACE ".+" "${folder}/\\0.cpp")
  target_sources(tslex_model PRIVATE ${${folder}})
  set_source_files_properties(${${folder}} PROPERTIES UNITY_GROUP ${folder})
endforeach()
add_library(tslex::model ALIAS tslex_model)
target_link_libraries(tslex_model PUBLIC tslex::bulk tslex::syntax PRIVATE PkgConfig::tslex_libzip)
target_include_directories(tslex_model PRIVATE ..)
target_compile_features(tslex_model PRIVATE cxx_std_20)
set_target_properties(tslex_model PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME model
                                             EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
