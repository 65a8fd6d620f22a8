add_library(tslex_core INTERFACE)
add_library(tslex::core ALIAS tslex_core)
target_compile_features(tslex_core INTERFACE cxx_std_17)
target_include_directories(tslex_core INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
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
if(TSLEX_DEVELOP AND LibTorch_FOUND AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_BUILD_TYPE STREQUAL Sanitized)
  tslex_add_frontend()
  set_target_properties(tslex_frontend PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_subdirectory(syntax)

if(hwy_FOUND)
  add_subdirectory(bulk)
else()
  message(STATUS "tslex::bulk, tslex::model and the tslex command are left out: install libhwy-dev.")
endif()

if(hwy_FOUND AND NOT CMAKE_CROSSCOMPILING)
  include(LocateLibZip)
  if(tslex_libzip_FOUND)
    add_subdirectory(model)
  else()
    message(STATUS "tslex::model and the tslex command are left out: install libzip-dev and pkg-config.")
  endif()
endif()

if(TARGET tslex::model AND TSLEX_COMMAND)
  find_package(Threads REQUIRED)
  find_package(nlohmann_json CONFIG QUIET)
  find_package(CLI11 CONFIG QUIET)
  if(CLI11_FOUND AND nlohmann_json_FOUND)
    add_subdirectory(cli)
  else()
    message(STATUS "The tslex command is left out: install libcli11-dev and nlohmann-json3-dev.")
  endif()
endif()

if(TSLEX_COMMAND AND NOT TARGET tslex_cli AND NOT TSLEX_DEVELOP AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "The tslex command needs libhwy-dev, libzip-dev, pkg-config, libcli11-dev and "
                      "nlohmann-json3-dev. Install them, or leave it out with -DTSLEX_COMMAND=OFF.")
endif()

if(TSLEX_DEVELOP)
  add_library(tslex_reference STATIC reference/reference.cpp reference/checker.cpp)
  target_link_libraries(tslex_reference PUBLIC tslex::core)
  # What uses the reference sees the private headers too.
  target_include_directories(tslex_reference PUBLIC .)
endif()
