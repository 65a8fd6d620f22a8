include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tslex)

set_target_properties(tslex_core PROPERTIES EXPORT_NAME core)
set_target_properties(tslex_dropin PROPERTIES EXPORT_NAME dropin)
install(TARGETS tslex_core tslex_dropin tslex_syntax EXPORT tslexTargets)
install(EXPORT tslexTargets NAMESPACE tslex:: DESTINATION ${package_dir})
install(DIRECTORY lexer/include/tslex TYPE INCLUDE)
set(dropin_dir ${CMAKE_INSTALL_INCLUDEDIR}/tslex/torch/include)
install(DIRECTORY lexer/torch/include/torch DESTINATION ${dropin_dir})
file(CONFIGURE OUTPUT installed/tslex_dropin.h CONTENT "#pragma once\n#include \"../beside_prebuilt.h\"\n")
install(FILES ${PROJECT_BINARY_DIR}/installed/tslex_dropin.h DESTINATION ${dropin_dir})

function(tslex_install_pkg_config name include requires library)
  set(prefix_from_pc ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH prefix_from_pc BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  if(library)
    set(libs "-L\${pcfiledir}/.. -l${library}")
  endif()
  configure_file(cmake/tslex.pc.in installed/${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/installed/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
tslex_install_pkg_config(tslex-core ${CMAKE_INSTALL_INCLUDEDIR} "" "")
tslex_install_pkg_config(tslex-syntax ${CMAKE_INSTALL_INCLUDEDIR} "" tslex_syntax)
tslex_install_pkg_config(tslex-dropin ${dropin_dir} "" "")

if(TARGET tslex_bulk)
  # An export of its own, so that the rest of the package works without Highway.
  install(TARGETS tslex_bulk EXPORT tslexBulkTargets)
  install(EXPORT tslexBulkTargets NAMESPACE tslex:: DESTINATION ${package_dir})
  tslex_install_pkg_config(tslex ${CMAKE_INSTALL_INCLUDEDIR} libhwy tslex_bulk)
endif()
if(TARGET tslex_model)
  install(TARGETS tslex_model EXPORT tslexModelTargets)
  install(EXPORT tslexModelTargets NAMESPACE tslex:: DESTINATION ${package_dir})
  install(FILES cmake/LocateLibZip.cmake DESTINATION ${package_dir})
  tslex_install_pkg_config(tslex-model ${CMAKE_INSTALL_INCLUDEDIR} "tslex tslex-syntax libzip" tslex_model)
endif()
if(TARGET tslex_cli)
  install(TARGETS tslex_cli)
endif()

write_basic_package_version_file(tslexConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/tslexConfig.cmake cmake/FindLibTorch.cmake cmake/LocateLibTorch.cmake
              cmake/LibTorchVersion.cmake cmake/Frontend.cmake cmake/InspectLibTorch.cmake
              cmake/CompareParsers.cmake
              ${PROJECT_BINARY_DIR}/tslexConfigVersion.cmake DESTINATION ${package_dir})
# The frontend is compiled in the user's build, for the user's LibTorch.
install(DIRECTORY lexer/frontend lexer/syntax DESTINATION ${package_dir} PATTERN CMakeLists.txt EXCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME tslex-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
