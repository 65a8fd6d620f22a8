# What ./dev frontend builds. SOURCE is PyTorch's source, and NAME the library's file name.
cmake_minimum_required(VERSION 3.25)
project(frontend CXX)

add_subdirectory(../.. tslex EXCLUDE_FROM_ALL)
tslex_add_frontend(${SOURCE})
set_target_properties(tslex_frontend PROPERTIES PREFIX "" OUTPUT_NAME ${NAME} SUFFIX "")

add_executable(probe probe.cpp)
target_compile_features(probe PRIVATE cxx_std_17)
target_link_libraries(probe PRIVATE tslex::frontend tslex::libtorch)
