include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tslex)

set_target_properties(tslex_core PROPERTIES EXPORT_NAME core)
set_target_properties(tslex_dropin PROPERTIES EXPORT_NAME dropin)
install(TARGETS tslex_core tslex_dropin EXPORT tslexTargets)
install(EXPORT tslexTargets NAMESPACE tslex:: DESTINATION ${package_dir})
install(DIRECTORY lexer/core lexer/torch DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tslex)

if(TARGET tslex_bulk)
  # An export of its own, so that the rest of the package works without Highway.
  install(TARGETS tslex_bulk EXPORT tslexBulkTargets)
  install(EXPORT tslexBulkTargets NAMESPACE tslex:: DESTINATION ${package_dir})
  install(FILES lexer/tokenize.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tslex)
  install(FILES lexer/bulk/token_list.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tslex/bulk)
endif()
if(TARGET tslex_model)
  install(TARGETS tslex_model EXPORT tslexModelTargets)
  install(EXPORT tslexModelTargets NAMESPACE tslex:: DESTINATION ${package_dir})
  install(FILES cmake/LocateLibZip.cmake DESTINATION ${package_dir})
  install(FILES lexer/model.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tslex)
  install(FILES lexer/model/finding.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tslex/model)
endif()
if(TARGET tslex_cli)
  install(TARGETS tslex_cli)
endif()

write_basic_package_version_file(tslexConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/tslexConfig.cmake cmake/FindLibTorch.cmake cmake/LocateLibTorch.cmake
              cmake/LibTorchVersion.cmake cmake/Frontend.cmake cmake/InspectLibTorch.cmake
              ${PROJECT_BINARY_DIR}/tslexConfigVersion.cmake DESTINATION ${package_dir})
# The frontend is compiled in the user's build, for the user's LibTorch.
install(DIRECTORY lexer/frontend DESTINATION ${package_dir})
install(FILES LICENSE README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME tslex-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
