# Defines PkgConfig::tslex_libzip and tslex_libzip_FOUND.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  # A conda prefix that is named for its LibTorch must not supply libzip too.
  set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)
  pkg_check_modules(tslex_libzip QUIET IMPORTED_TARGET GLOBAL libzip>=1.6)
  unset(PKG_CONFIG_USE_CMAKE_PREFIX_PATH)
else()
  unset(tslex_libzip_FOUND CACHE)  # An earlier run may have had pkg-config.
endif()
