# Sets libtorch_include_dir to the LibTorch that the user has named or that their Python has, or
# else to one in the system's folders. As a script (cmake -P) it looks only for the user's own, and
# prints its root. -DPYTHON=... then names the only place to look.

set(libtorch_header torch/csrc/jit/frontend/source_range.h)
unset(libtorch_include_dir)

# torch.utils.cmake_prefix_path is share/cmake below the root, and Torch_DIR is one deeper.
set(libtorch_prefixes ${LibTorch_ROOT} $ENV{LibTorch_ROOT} ${Torch_DIR} ${CMAKE_PREFIX_PATH})
cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST libtorch_env_prefixes)
if(CMAKE_SCRIPT_MODE_FILE AND PYTHON)
  set(libtorch_python ${PYTHON})
else()
  set(libtorch_python python3)
  find_path(
    libtorch_include_dir ${libtorch_header}
    PATHS ${libtorch_prefixes} ${libtorch_env_prefixes}
    PATH_SUFFIXES include ../../include ../../../include
    NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()

if(NOT libtorch_include_dir AND NOT CMAKE_CROSSCOMPILING)
  # A wheel has the headers in its package, and conda has them in the environment's prefix.
  execute_process(
    COMMAND ${libtorch_python} -c "import importlib.util, sys
print(*importlib.util.find_spec('torch').submodule_search_locations, sys.prefix, sep=';')"
    OUTPUT_VARIABLE libtorch_python_package
    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_path(
    libtorch_include_dir ${libtorch_header}
    PATHS ${libtorch_python_package}
    PATH_SUFFIXES include
    NO_CACHE NO_DEFAULT_PATH)
endif()

if(TSLEX_DEVELOP AND NOT CMAKE_CROSSCOMPILING)
  # The newest that ./dev has installed.
  set(libtorch_cache $ENV{XDG_CACHE_HOME} $ENV{HOME}/.cache)
  list(GET libtorch_cache 0 libtorch_cache)
  file(GLOB libtorch_installed ${libtorch_cache}/tslex/libtorch-*/include)
  list(SORT libtorch_installed COMPARE NATURAL ORDER DESCENDING)
  find_path(libtorch_include_dir ${libtorch_header} PATHS ${libtorch_installed} NO_CACHE NO_DEFAULT_PATH)
endif()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  find_path(libtorch_include_dir ${libtorch_header} NO_CACHE)
endif()

if(libtorch_include_dir)
  get_filename_component(libtorch_include_dir "${libtorch_include_dir}" ABSOLUTE)
  cmake_path(GET libtorch_include_dir PARENT_PATH libtorch_root)
  if(CMAKE_SCRIPT_MODE_FILE)
    execute_process(COMMAND ${CMAKE_COMMAND} -E echo ${libtorch_root})
  endif()
endif()
