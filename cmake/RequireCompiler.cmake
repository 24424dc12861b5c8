# Stops at a compiler that lacks the C++23 library features in graft's headers. Clang is accepted
# for the fuzzer, and must use GCC's libstdc++.

set(graft_minimum_GNU 16)
set(graft_minimum_Clang 22)
if(NOT DEFINED graft_minimum_${CMAKE_CXX_COMPILER_ID} OR
   CMAKE_CXX_COMPILER_VERSION VERSION_LESS graft_minimum_${CMAKE_CXX_COMPILER_ID})
  message(FATAL_ERROR "graft requires GCC ${graft_minimum_GNU} or later, but ${CMAKE_CXX_COMPILER} is "
          "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler and "
          "delete ${CMAKE_BINARY_DIR}/CMakeCache.txt.")
endif()
