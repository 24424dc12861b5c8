file(GLOB sources CONFIGURE_DEPENDS reference/*.cpp)
add_executable(graft-reference ${sources})
target_link_libraries(graft-reference PRIVATE graft::models)
target_include_directories(graft-reference PRIVATE ${PROJECT_SOURCE_DIR}/src/apps)

add_executable(kernel-benchmark kernel_benchmark.cpp)
target_link_libraries(kernel-benchmark PRIVATE graft::train)

# The outside projects, built against this tree for the tests and benchmarks.
add_executable(jobshop job-shop/jobshop.cpp)
add_executable(dominate dominating-set/dominate.cpp)
add_executable(dominate-refined dominating-set/refined.cpp)
foreach(program jobshop dominate dominate-refined)
  target_link_libraries(${program} PRIVATE graft::main)
endforeach()
if(TARGET cli_tests)
  add_dependencies(cli_tests jobshop dominate dominate-refined)
endif()

add_executable(branch-benchmark branch_benchmark.cpp)
target_link_libraries(branch-benchmark PRIVATE graft::branch)

add_executable(discovery-benchmark discovery_benchmark.cpp)
target_link_libraries(discovery-benchmark PRIVATE graft::search)

add_executable(graft-mixture mixture.cpp)
target_link_libraries(graft-mixture PRIVATE graft::cli graft::flatzinc)

add_executable(graft-evaluate evaluate.cpp)
target_link_libraries(graft-evaluate PRIVATE graft::analysis nlohmann_json::nlohmann_json)

add_executable(graft-ablate ablate.cpp)
target_link_libraries(graft-ablate PRIVATE graft::cli)

add_executable(graft-oracle oracle.cpp)
target_link_libraries(graft-oracle PRIVATE graft::cli graft::train graft::models)
target_include_directories(graft-oracle PRIVATE ${PROJECT_SOURCE_DIR}/src/apps)
