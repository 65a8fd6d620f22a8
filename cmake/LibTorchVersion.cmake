# Sets a variable to the version of the LibTorch whose include folder this is.
function(tslex_read_libtorch_version include variable)
  file(GLOB headers ${include}/torch/csrc/api/include/torch/version.h
       ${include}/torch/headeronly/version.h)
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    if(text MATCHES "_MAJOR ([0-9]+).*_MINOR ([0-9]+).*_PATCH ([0-9]+)")
      set(${variable} ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()
