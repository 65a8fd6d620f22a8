set(CMAKE_SYSTEM_PROCESSOR s390x)
set(loader ld64.so.1)
include(${CMAKE_CURRENT_LIST_DIR}/debian-cross.cmake)
