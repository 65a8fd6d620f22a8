# Tests of the package and the tools.
tslex_add_python_tests(project)
