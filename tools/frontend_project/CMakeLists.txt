# What ./dev frontend builds. NAME is the library's file name.
cmake_minimum_required(VERSION 3.25)
project(frontend CXX)

add_subdirectory(../.. tslex EXCLUDE_FROM_ALL)
tslex_add_frontend()
set_target_properties(tslex_frontend PROPERTIES PREFIX "" OUTPUT_NAME ${NAME} SUFFIX "")
