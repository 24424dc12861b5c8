# graft's find module must take the package of a Gecode that is newer than the version it asks for.
# Like that of Gecode 6.4, this stand-in accepts only its own minor version.
cmake_minimum_required(VERSION 4.4)
project(newer_gecode LANGUAGES NONE)

include(CMakePackageConfigHelpers)
set(Gecode_ROOT ${PROJECT_BINARY_DIR}/gecode)
file(WRITE ${Gecode_ROOT}/GecodeConfig.cmake "add_library(Gecode::gecodeint INTERFACE IMPORTED)")
write_basic_package_version_file(${Gecode_ROOT}/GecodeConfigVersion.cmake VERSION 6.4.0
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/../../../cmake)
find_package(Gecode 6.2 REQUIRED)
if(NOT Gecode_DIR STREQUAL Gecode_ROOT OR NOT TARGET Gecode::gecodeint)
  message(FATAL_ERROR "Gecode's own package was passed over")
endif()
