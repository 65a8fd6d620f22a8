# Cross-compiles with Debian's g++ and runs the results under QEMU user mode. The including file
# sets CMAKE_SYSTEM_PROCESSOR and `loader`. CMAKE_SYSROOT holds that architecture's packages.
set(CMAKE_SYSTEM_NAME Linux)
set(triple ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
set(CMAKE_CXX_COMPILER ${triple}-g++)
set(CMAKE_LIBRARY_ARCHITECTURE ${triple})

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# The loader must come from the same package as the sysroot's libc, so it is named outright.
# BLAS and LAPACK are normally linked into place by update-alternatives, which never ran here.
set(libraries ${CMAKE_SYSROOT}/usr/lib/${triple})
set(CMAKE_CROSSCOMPILING_EMULATOR
    qemu-${CMAKE_SYSTEM_PROCESSOR} -E LOCPATH=${CMAKE_SYSROOT}/usr/lib/locale
    ${CMAKE_SYSROOT}/lib/${triple}/${loader} --library-path
    ${CMAKE_SYSROOT}/lib/${triple}:${CMAKE_SYSROOT}/usr/lib:${libraries}:${libraries}/blas:${libraries}/lapack)
