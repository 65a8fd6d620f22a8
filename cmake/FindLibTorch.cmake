# Finds LibTorch and defines tslex::libtorch, LibTorch_VERSION and LibTorch_ROOT.
#
# LibTorch's own package file asks for protobuf, CUDA and more, none of which a lexer needs.

include(${CMAKE_CURRENT_LIST_DIR}/LibTorchVersion.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/LocateLibTorch.cmake)

if(libtorch_include_dir)
  # Remembered, so that a later run of CMake in another environment keeps the same LibTorch.
  set(LibTorch_ROOT "${libtorch_root}" CACHE PATH "The folder that holds LibTorch's include and lib")
  foreach(name torch_cpu c10)
    unset(libtorch_${name})
    find_library(
      libtorch_${name} ${name}
      PATHS ${libtorch_root}/lib ${libtorch_root}/lib/${CMAKE_LIBRARY_ARCHITECTURE}
      NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  endforeach()

  tslex_read_libtorch_version(${libtorch_include_dir} LibTorch_VERSION)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(
  LibTorch
  REQUIRED_VARS libtorch_include_dir libtorch_torch_cpu libtorch_c10
  VERSION_VAR LibTorch_VERSION
  REASON_FAILURE_MESSAGE "Put its folder in CMAKE_PREFIX_PATH, or install libtorch-dev.")

if(LibTorch_FOUND AND NOT TARGET tslex::libtorch)
  add_library(tslex::libtorch INTERFACE IMPORTED GLOBAL)
  target_include_directories(tslex::libtorch INTERFACE ${libtorch_include_dir})
  foreach(library ${libtorch_torch_cpu} ${libtorch_c10})
    # Resolve symlinks, so that RUNPATH names the folder that also holds LibTorch's libstdc++.
    file(REAL_PATH ${library} library)
    target_link_libraries(tslex::libtorch INTERFACE ${library})
  endforeach()
  if(LibTorch_VERSION VERSION_GREATER_EQUAL 2.12)
    target_compile_features(tslex::libtorch INTERFACE cxx_std_20)
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # LibTorch may need a newer libstdc++ than the compiler has, and then brings it along.
    target_link_options(tslex::libtorch INTERFACE LINKER:--allow-shlib-undefined)
  endif()
  # Older wheels use the string ABI from before C++11.
  file(GLOB libtorch_config ${libtorch_root}/share/cmake/Torch/TorchConfig.cmake)
  if(libtorch_config)
    file(READ ${libtorch_config} libtorch_text)
    if(libtorch_text MATCHES "_GLIBCXX_USE_CXX11_ABI=0")
      set(LibTorch_HAS_OLD_STRING_ABI TRUE)
      target_compile_definitions(tslex::libtorch INTERFACE _GLIBCXX_USE_CXX11_ABI=0)
    endif()
  endif()
endif()
