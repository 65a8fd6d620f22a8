# What scikit-build-core puts into a wheel: the command, as a script.
install(TARGETS tslex_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
if(TSLEX_NOTICES)
  install(DIRECTORY ${TSLEX_NOTICES}/ DESTINATION ${SKBUILD_METADATA_DIR}/licenses)
  # The compiler from conda-forge adds its own folder.
  install(CODE "file(RPATH_REMOVE FILE [[${SKBUILD_SCRIPTS_DIR}/tslex]])")
endif()
