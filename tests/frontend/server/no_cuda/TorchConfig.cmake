# A CUDA wheel's own package file needs the CUDA toolkit, which these servers have no use for.
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR}/../../../../cmake)
find_package(LibTorch REQUIRED)
set(TORCH_LIBRARIES tslex::libtorch)
