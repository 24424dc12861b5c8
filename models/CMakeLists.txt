# Every folder here is a problem.
graft_library(models ROOT ${CMAKE_CURRENT_SOURCE_DIR} FOLDERS * PUBLIC graft::search)
target_include_directories(graft_models INTERFACE
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/graft/models>)
