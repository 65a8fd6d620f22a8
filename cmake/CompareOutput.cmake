# cmake -DCOMMAND=... -DFILE=... -DGENERATOR=... -P: fails unless the command prints the file.
cmake_minimum_required(VERSION 3.25)

# The output stays in the build folder, where the matrix reads it.
execute_process(COMMAND ${COMMAND} OUTPUT_FILE ${GENERATOR}.txt COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND diff -u ${FILE} ${GENERATOR}.txt RESULT_VARIABLE differs)
if(differs)
  message(FATAL_ERROR "${FILE} no longer holds. If the change is meant, run ./dev generate ${GENERATOR}")
endif()
