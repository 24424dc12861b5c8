# The parts of docs/architecture.md as libraries, from the bottom up.
set(root ROOT ${PROJECT_SOURCE_DIR}/src)
# These are only headers, which users of the installed libraries do not need.
set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set(eigen $<BUILD_INTERFACE:Eigen3::Eigen>)
set(cli11 $<BUILD_INTERFACE:CLI11::CLI11>)

graft_library(base ${root} FOLDERS base base/tables
              PUBLIC Boost::headers PRIVATE ZLIB::ZLIB)
target_compile_definitions(graft_base PRIVATE GRAFT_VERSION="${PROJECT_VERSION}")
graft_library(graph ${root} FOLDERS graph graph/formats PUBLIC graft::base PRIVATE EXPAT::EXPAT)
graft_library(network ${root} FOLDERS network COLD
              PUBLIC graft::base PRIVATE hwy::hwy ${json})
graft_library(policies ${root} FOLDERS policies COLD PUBLIC graft::network)
graft_library(branch ${root} FOLDERS model brancher encodings branch
              PUBLIC graft::graph graft::policies Gecode::gecodeint Gecode::gecodesearch
                     Gecode::gecodeminimodel Threads::Threads)
graft_library(search ${root} FOLDERS search search/tree search/lns search/local PUBLIC graft::branch)
graft_library(analysis ${root} FOLDERS report evaluation explain COLD
              PUBLIC graft::search PRIVATE ${json} ${eigen})
graft_library(flatzinc ${root} FOLDERS minizinc minizinc/floats minizinc/guards minizinc/model
              PUBLIC graft::search Gecode::gecodeflatzinc PRIVATE ${json})
graft_library(train ${root} FOLDERS training training/learner training/search COLD
              PUBLIC graft::analysis PRIVATE ${CMAKE_DL_LIBS})
graft_library(cli ${root} FOLDERS cli COLD
              PUBLIC graft::train PRIVATE ${cli11} ${json})
# The manual's second name for graft::cli.
add_library(graft_train_cli INTERFACE)
add_library(graft::train_cli ALIAS graft_train_cli)
set_target_properties(graft_train_cli PROPERTIES EXPORT_NAME train_cli)
target_link_libraries(graft_train_cli INTERFACE graft::cli)

# All that a user's program needs. Gecode's Script::run() refers to Gist, which loads Qt, so the
# linker is told to leave out the libraries that a program does not use.
graft_library(main ${root} FOLDERS spaces main PUBLIC graft::cli Gecode::gecodedriver)
if(TARGET Gecode::gecodegist)
  target_link_libraries(graft_main INTERFACE Gecode::gecodegist)
endif()
target_link_options(graft_main INTERFACE LINKER:--as-needed)

include(Modules)
graft_loads_modules(graft_train)
if(GRAFT_TRAINER)
  graft_module(torch training/modules/torch.cpp LOADED_BY graft_train LINK torch Boost::headers)
  target_sources(graft-torch PRIVATE training/modules/torch_values.cpp)
  if(MPI_CXX_FOUND)
    graft_module(mpi training/modules/mpi.cpp LOADED_BY graft_train LINK MPI::MPI_CXX)
  endif()
endif()

# The build tree has MiniZinc's files where an installation does.
set(minizinc ${PROJECT_BINARY_DIR}/share/minizinc)
configure_file(minizinc/graft.msc.in ${minizinc}/solvers/graft.msc @ONLY)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/minizinc/library ${minizinc}/graft SYMBOLIC)

file(GLOB policies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*/*.safetensors)
graft_embed(graft_policies get_embedded_policies ${policies})
set(web ${CMAKE_CURRENT_SOURCE_DIR}/report/web)
graft_embed(graft_analysis embedded_web_files ${web}/style.css ${GRAFT_CHART_JS} ${web}/script.js)

# Highway includes each kernel's file again for each instruction set. They have the library's inner loops.
set_source_files_properties(network/inference.cpp network/value_inference.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_UNITY_BUILD_INCLUSION ON)
# This file is nearly all Gecode's own engines, which bind a null reference and poll plain flags.
set_source_files_properties(search/engines.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-delete-null-pointer-checks;-fno-sanitize=all"
  SKIP_UNITY_BUILD_INCLUSION ON)
# Fused multiply-adds would make generated instances differ between processors.
target_compile_options(graft_graph PRIVATE -ffp-contract=off)
