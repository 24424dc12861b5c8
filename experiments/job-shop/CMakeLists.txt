cmake_minimum_required(VERSION 4.4)
project(job_shop LANGUAGES CXX)

find_package(graft REQUIRED)

add_executable(jobshop jobshop.cpp)
target_link_libraries(jobshop PRIVATE graft::main)
