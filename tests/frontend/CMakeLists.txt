# The helpers need only LibTorch's headers, so they are tested on every release.
set(frontend ${PROJECT_SOURCE_DIR}/lexer/frontend)
tslex_add_tests(helper_tests SOURCES helpers_test.cpp ${frontend}/helpers.cpp
                ${frontend}/hidden_symbols.cpp LIBRARIES tslex::dropin tslex_torch_support)
set_property(TARGET helper_tests PROPERTY ENABLE_EXPORTS ON)

# The rest need PyTorch's source, and a Python that has that release. ./dev pytorch gives both.
if(TARGET tslex_frontend AND TSLEX_TORCH_PYTHON)
  add_executable(frontend_probe ${PROJECT_SOURCE_DIR}/tools/frontend_project/probe.cpp)
  target_link_libraries(frontend_probe PRIVATE tslex::libtorch)
  add_dependencies(pytorch_programs frontend_probe tslex_frontend)
  tslex_add_python_tests(pytorch TSLEX_PYTHON=${TSLEX_TORCH_PYTHON}
                         TSLEX_SOURCE=${TSLEX_PYTORCH_SOURCE})
endif()
