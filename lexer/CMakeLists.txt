# Makes <tslex/core/...> mean the same here as it does once installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/tslex SYMBOLIC)

add_library(tslex_core INTERFACE)
add_library(tslex::core ALIAS tslex_core)
target_compile_features(tslex_core INTERFACE cxx_std_17)
target_include_directories(tslex_core INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(tslex_dropin INTERFACE)
add_library(tslex::dropin ALIAS tslex_dropin)
target_include_directories(
  tslex_dropin INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/torch/include>
                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/tslex/torch/include>)
# A project that has called find_package(Torch) keeps the LibTorch that it found.
target_link_libraries(
  tslex_dropin INTERFACE tslex_core
                         $<IF:$<TARGET_EXISTS:torch>,torch,$<TARGET_NAME_IF_EXISTS:tslex::libtorch>>)
# -I comes before LibTorch's -isystem, in whatever order the two are linked.
set_target_properties(tslex_dropin PROPERTIES EXPORT_NO_SYSTEM ON)

set_property(GLOBAL PROPERTY TSLEX_FRONTEND_FOLDER ${CMAKE_CURRENT_SOURCE_DIR}/frontend)
include(Frontend)
if(TSLEX_PYTORCH_SOURCE)
  tslex_add_frontend(${TSLEX_PYTORCH_SOURCE})
endif()

if(hwy_FOUND)
  add_subdirectory(bulk)
else()
  message(STATUS "tslex::bulk and the tslex command are left out: install libhwy-dev.")
endif()

if(hwy_FOUND AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  find_package(Threads REQUIRED)
  find_package(nlohmann_json CONFIG QUIET)
  find_package(PkgConfig QUIET)
  if(PkgConfig_FOUND)
    set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)
    pkg_check_modules(libzip QUIET IMPORTED_TARGET libzip)
  endif()
  if(absl_FOUND AND nlohmann_json_FOUND AND libzip_FOUND)
    add_subdirectory(cli)
  else()
    message(STATUS "The tslex command is left out: install libabsl-dev, libzip-dev, "
                   "nlohmann-json3-dev and pkg-config.")
  endif()
endif()

if(TSLEX_DEVELOP)
  add_library(tslex_reference STATIC reference/reference.cpp reference/checker.cpp)
  target_link_libraries(tslex_reference PUBLIC tslex::core)
endif()
