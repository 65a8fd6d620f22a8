# Components: core, syntax, dropin (needs LibTorch), bulk (needs Highway) and model (needs Highway
# and libzip). With none named, each is there if it can be.

include(${CMAKE_CURRENT_LIST_DIR}/tslexTargets.cmake)
set(tslex_core_FOUND TRUE)
set(tslex_syntax_FOUND TRUE)

if(NOT TARGET torch)
  list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
  find_package(LibTorch QUIET)
  list(POP_FRONT CMAKE_MODULE_PATH)
endif()
if(TARGET torch OR TARGET tslex::libtorch)
  set(tslex_dropin_FOUND TRUE)
endif()

set_property(GLOBAL PROPERTY TSLEX_FRONTEND_FOLDER ${CMAKE_CURRENT_LIST_DIR}/frontend)
include(${CMAKE_CURRENT_LIST_DIR}/Frontend.cmake)

find_package(hwy CONFIG QUIET)
if(hwy_FOUND AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/tslexBulkTargets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/tslexBulkTargets.cmake)
  set(tslex_bulk_FOUND TRUE)
endif()

if(tslex_bulk_FOUND AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/tslexModelTargets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/LocateLibZip.cmake)
  if(tslex_libzip_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/tslexModelTargets.cmake)
    set(tslex_model_FOUND TRUE)
  endif()
endif()

foreach(component IN LISTS tslex_FIND_COMPONENTS)
  if(tslex_FIND_REQUIRED_${component} AND NOT tslex_${component}_FOUND)
    set(tslex_FOUND FALSE)
    set(tslex_NOT_FOUND_MESSAGE
        "Component ${component} is not available. dropin needs LibTorch, bulk needs Highway, and \
model needs Highway and libzip.")
  endif()
endforeach()
