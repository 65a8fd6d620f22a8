# cmake -B build -DCMAKE_PREFIX_PATH=TSLEX
cmake_minimum_required(VERSION 3.25)
project(operators CXX)

find_package(tslex REQUIRED COMPONENTS model)

add_executable(operators operators.cpp)
target_link_libraries(operators tslex::model)
