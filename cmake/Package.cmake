# What `cmake --install` and CPack put together.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/graft)

install(TARGETS graft fzn-graft)
install(TARGETS graft_base graft_graph graft_network graft_policies graft_branch graft_search
                graft_models graft_analysis graft_train graft_cli graft_train_cli graft_main
        EXPORT graft-targets)
install(EXPORT graft-targets NAMESPACE graft:: DESTINATION ${package_folder})
# With these, find_package() takes the build folder as well.
export(EXPORT graft-targets NAMESPACE graft:: FILE ${PROJECT_BINARY_DIR}/graft-targets.cmake)
set(package_modules cmake/FindGecode.cmake cmake/RequireCompiler.cmake)
foreach(module IN LISTS package_modules)
  configure_file(${module} ${PROJECT_BINARY_DIR} COPYONLY)
endforeach()

install(DIRECTORY src/graft TYPE INCLUDE FILES_MATCHING PATTERN *.hpp PATTERN minizinc EXCLUDE)
install(DIRECTORY src/graft/minizinc/library/ DESTINATION share/minizinc/graft)
install(FILES ${PROJECT_BINARY_DIR}/share/minizinc/solvers/graft.msc DESTINATION share/minizinc/solvers)
install(DIRECTORY models/minizinc/ DESTINATION ${CMAKE_INSTALL_DATADIR}/graft/minizinc USE_SOURCE_PERMISSIONS)
install(DIRECTORY models DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/graft FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY models/ DESTINATION ${CMAKE_INSTALL_DATADIR}/graft/policies
        FILES_MATCHING PATTERN *.safetensors)
install(DIRECTORY docs/ TYPE DOC)

configure_package_config_file(cmake/graft-config.cmake.in graft-config.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(graft-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/graft-config.cmake ${PROJECT_BINARY_DIR}/graft-config-version.cmake
              ${package_modules} DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The graft maintainers")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  # dpkg-shlibdeps finds what the programs and modules need; these are for the static libraries.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "libgecode-dev, libboost-graph-dev, zlib1g-dev, libexpat1-dev, libhwy-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libopenblas0-pthread, minizinc")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
