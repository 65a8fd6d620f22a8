tslex_add_tests(frontend_tests SOURCES helpers_test.cpp parser_test.cpp schemas_test.cpp
                LIBRARIES tslex_frontend_support Threads::Threads)

# The rest need a Python that has this release. ./dev pytorch gives one.
if(TARGET tslex_frontend AND TSLEX_TORCH_PYTHON)
  add_dependencies(pytorch_programs tslex_frontend)
  tslex_add_python_tests(pytorch TSLEX_PYTHON=${TSLEX_TORCH_PYTHON})
endif()
