cmake_minimum_required(VERSION 4.4)
project(dominating_set LANGUAGES CXX)

find_package(graft REQUIRED)

add_executable(dominate dominate.cpp)
target_link_libraries(dominate PRIVATE graft::main)

add_executable(dominate-refined refined.cpp)
target_link_libraries(dominate-refined PRIVATE graft::main)
