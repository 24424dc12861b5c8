# A user's project. With GRAFT_GIT it fetches graft, and otherwise it finds the package.
cmake_minimum_required(VERSION 4.4)
project(own_space LANGUAGES CXX)

if(GRAFT_GIT)
  include(FetchContent)
  FetchContent_Declare(graft GIT_REPOSITORY ${GRAFT_GIT} GIT_TAG ${GRAFT_TAG})
  FetchContent_MakeAvailable(graft)
else()
  find_package(graft REQUIRED COMPONENTS train)
endif()

add_executable(own_space own_space.cpp)
target_link_libraries(own_space PRIVATE graft::branch)

# The same model as a Script, which runs in Gecode's engines, and then under its driver.
add_executable(own_script own_space.cpp)
target_compile_definitions(own_script PRIVATE AS_SCRIPT)
target_link_libraries(own_script PRIVATE graft::main)

add_executable(own_driver own_space.cpp)
target_compile_definitions(own_driver PRIVATE AS_SCRIPT WITH_DRIVER)
target_link_libraries(own_driver PRIVATE graft::main)

add_executable(own_problem own_problem.cpp)
target_link_libraries(own_problem PRIVATE graft::main)

# A problem in three classes, with all of graft's libraries, as a plugin that another program loads.
add_library(own_plugin MODULE own_classes.cpp)
target_link_libraries(own_plugin PRIVATE graft::train_cli graft::main graft::models)
target_link_options(own_plugin PRIVATE LINKER:--no-undefined)
set_target_properties(own_plugin PROPERTIES
                      LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,graft::main,graft::models)

add_executable(load_plugin load_plugin.cpp)
target_compile_features(load_plugin PRIVATE cxx_std_23)
target_link_libraries(load_plugin PRIVATE ${CMAKE_DL_LIBS})

add_executable(jobshop EXCLUDE_FROM_ALL ../../experiments/job-shop/jobshop.cpp)
target_link_libraries(jobshop PRIVATE graft::main)
