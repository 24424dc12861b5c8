add_executable(graft graft.cpp)
target_link_libraries(graft PRIVATE graft::cli graft::models)

add_executable(fzn-graft fzn_graft.cpp)
target_link_libraries(fzn-graft PRIVATE graft::cli graft::flatzinc)

# To rewrite a run path when installing, CMake would pad it with empty entries, each of which makes
# the loader search the working directory.
set_target_properties(graft fzn-graft PROPERTIES GRAFT_BESIDE_MODULES ON BUILD_WITH_INSTALL_RPATH ON
                      INSTALL_RPATH $ORIGIN/../${graft_runtime_directory}
                      INSTALL_RPATH_USE_LINK_PATH ON)
