# A project outside the checkout that uses tslex. PART is core, syntax, bulk, model or dropin.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(USE_TORCH_TARGET)
  # As find_package(Torch) leaves it, with no need for the CUDA or protobuf that this may ask for.
  add_library(torch INTERFACE IMPORTED)
  target_include_directories(torch INTERFACE ${USE_TORCH_TARGET}/include)
  target_link_libraries(torch INTERFACE ${TORCH_LINK_FLAGS})
  target_compile_features(torch INTERFACE cxx_std_20)
  link_libraries(torch)
endif()

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(tslex GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(tslex)
else()
  find_package(tslex ${VERSION} REQUIRED COMPONENTS ${PART})
endif()

add_executable(consumer ${PART}.cpp)
target_link_libraries(consumer tslex::${PART})
