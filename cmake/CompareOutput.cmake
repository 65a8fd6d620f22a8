# cmake -DCOMMAND=... -DFILE=... -DGENERATOR=... -P: fails unless the command prints the file.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${COMMAND} COMMAND diff -u ${FILE} - RESULTS_VARIABLE statuses)
if(NOT statuses STREQUAL "0;0")
  message(FATAL_ERROR "${FILE} no longer holds. If the change is meant, run ./dev generate ${GENERATOR}")
endif()
