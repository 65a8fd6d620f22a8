# cmake -B build -DCMAKE_PREFIX_PATH="LIBTORCH;TSLEX"
cmake_minimum_required(VERSION 3.25)
project(server CXX)

find_package(Torch REQUIRED)
find_package(tslex REQUIRED)
tslex_add_frontend()

add_executable(server server.cpp)
target_link_libraries(server ${TORCH_LIBRARIES} tslex::frontend)
