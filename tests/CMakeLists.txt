find_package(doctest REQUIRED)

# Tests compile much faster like this, and the time that they take is the libraries'.
add_compile_options(-O0)

add_library(graft_test_main STATIC support/main.cpp)
target_link_libraries(graft_test_main PUBLIC doctest::doctest)

set(source_folder GRAFT_SOURCE="${PROJECT_SOURCE_DIR}")

# Builds what the tests run, and none of the benchmarks.
add_custom_target(graft-tests)

# graft_test(NAME FOLDERS folder... LINK target...): one program from the tests in the folders.
# Each source file is one test for CTest, which can then balance them across the cores.
function(graft_test name)
  cmake_parse_arguments(arg "" "" "FOLDERS;LINK" ${ARGN})
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE . ${PROJECT_SOURCE_DIR}/src/apps)
  target_link_libraries(${name} PRIVATE graft_test_main graft::models ${arg_LINK})
  target_compile_definitions(${name} PRIVATE ${source_folder})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_dependencies(graft-tests ${name})
  foreach(source IN LISTS sources)
    file(STRINGS ${source} test_cases REGEX TEST_CASE LIMIT_COUNT 1)
    if(test_cases)
      file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
      add_test(NAME ${path} COMMAND ${name} --source-file=*/${path})
      # A filter that selects no test case must not pass.
      set_tests_properties(${path} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 "
                           SKIP_REGULAR_EXPRESSION "GRAFT_DATA is not set")
    endif()
  endforeach()
endfunction()

graft_test(core_tests FOLDERS base graph network branch encodings search analysis models spaces
           LINK graft::main hwy::hwy nlohmann_json::nlohmann_json)

graft_test(data_tests FOLDERS data)

if(GRAFT_TRAINER)
  graft_test(train_tests FOLDERS train LINK graft::train graft::analysis)

  # tests/fuzz/run builds this with Clang.
  add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
  target_compile_options(fuzzer PRIVATE -O1)
  target_include_directories(fuzzer PRIVATE . ${PROJECT_SOURCE_DIR}/src/apps)
  target_compile_definitions(fuzzer PRIVATE ${source_folder})
  target_link_libraries(fuzzer PRIVATE graft::models graft::train graft::analysis -fsanitize=fuzzer)

  # These run the programs.
  foreach(part cli minizinc)
    graft_test(${part}_tests FOLDERS ${part} LINK nlohmann_json::nlohmann_json)
    target_compile_definitions(${part}_tests PRIVATE GRAFT_BUILD="${PROJECT_BINARY_DIR}"
                               $<$<BOOL:${MPI_CXX_FOUND}>:GRAFT_MPIEXEC="${MPIEXEC_EXECUTABLE}">)
    add_dependencies(${part}_tests graft fzn-graft)
  endforeach()
  target_link_libraries(cli_tests PRIVATE graft::cli)
  target_link_libraries(minizinc_tests PRIVATE graft::flatzinc)
endif()

# tests/package/check builds these as an outside project; here they get our warnings and linter.
add_executable(own_space package/own_space.cpp)
target_link_libraries(own_space PRIVATE graft::branch)
foreach(program own_problem own_factories)
  add_executable(${program} package/${program}.cpp)
  target_link_libraries(${program} PRIVATE graft::main)
  if(GRAFT_TRAINER)
    add_dependencies(cli_tests ${program})
  endif()
endforeach()
