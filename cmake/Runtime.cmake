# A GCC outside the system's directories has a newer C++ runtime than the system. An installation
# then includes that runtime as shared libraries. Linking it statically would give the process two
# copies, because Gecode and libtorch load the system's.

# Below the build directory and an installation alike. It is not the modules' directory, since that
# is in the run path of users' programs, whose compiler may be newer still.
set(graft_runtime_directory lib/graft-runtime)
set(build_directory ${PROJECT_BINARY_DIR}/${graft_runtime_directory})
list(APPEND CMAKE_BUILD_RPATH ${build_directory})

foreach(library libstdc++.so.6 libgcc_s.so.1)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library} OUTPUT_VARIABLE path
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${path} path)
  if(EXISTS ${path} AND NOT path MATCHES "^(/usr)?/lib")
    install(FILES ${path} DESTINATION ${graft_runtime_directory} RENAME ${library})
    file(MAKE_DIRECTORY ${build_directory})
    file(CREATE_LINK ${path} ${build_directory}/${library} SYMBOLIC)
  endif()
endforeach()
