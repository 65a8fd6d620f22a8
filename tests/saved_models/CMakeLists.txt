# tslex check and tslex fix against real PyTorch, in the Python that has it.
add_dependencies(pytorch_programs tslex_cli)
set(Python3_EXECUTABLE ${TSLEX_TORCH_PYTHON})
tslex_add_python_tests(pytorch PYTHONWARNINGS=ignore OMP_NUM_THREADS=1)
