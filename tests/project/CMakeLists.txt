# Tests of the package and the tools, in Python. Each test method becomes a CTest test.
file(GLOB modules CONFIGURE_DEPENDS test_*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})
foreach(file IN LISTS modules)
  cmake_path(GET file STEM module)
  file(STRINGS ${file} lines REGEX "^class |^    def test_")
  foreach(line IN LISTS lines)
    if(line MATCHES "^class ([A-Za-z]+)")
      set(class ${CMAKE_MATCH_1})
    elseif(line MATCHES "def (test_([a-z0-9_]+))")
      set(name ${class}.${CMAKE_MATCH_2})
      add_test(NAME ${name} COMMAND Python3::Interpreter -m unittest ${module}.${class}.${CMAKE_MATCH_1}
               WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
      set_tests_properties(
        ${name} PROPERTIES LABELS project ENVIRONMENT
        "PYTHONPATH=${PROJECT_SOURCE_DIR};TSLEX_BUILD=${PROJECT_BINARY_DIR};TSLEX_LIBTORCH=${LibTorch_ROOT};TSLEX_RECORDS=")
    endif()
  endforeach()
endforeach()
