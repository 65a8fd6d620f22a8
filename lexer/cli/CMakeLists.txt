add_executable(tslex_cli check_command.cpp fix_command.cpp folders.cpp input.cpp main.cpp output.cpp
                         report.cpp tokens_command.cpp)
set_target_properties(tslex_cli PROPERTIES OUTPUT_NAME tslex RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tslex_cli PRIVATE ..)
target_compile_features(tslex_cli PRIVATE cxx_std_20)
target_compile_definitions(tslex_cli PRIVATE TSLEX_VERSION="${PROJECT_VERSION}")
# Each library that is loaded adds to the start-up time.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(tslex_cli PRIVATE LINKER:--as-needed
                      "$<$<CONFIG:Release>:-static-libstdc++;-static-libgcc>")
endif()
target_link_libraries(tslex_cli PRIVATE tslex::model CLI11::CLI11 nlohmann_json::nlohmann_json
                                        Threads::Threads)
