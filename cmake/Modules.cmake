# Modules are shared libraries that a program loads only when it trains; see load_module.hpp.

# Below the build folder and below an installation alike. load_module() knows this name too.
set(graft_module_folder lib/graft)

# graft_loads_modules(LIBRARY): programs that link the library get the modules' folder in their run
# path, so they can lie anywhere. graft's own programs set GRAFT_BESIDE_MODULES instead, since they
# move together with the modules.
function(graft_loads_modules library)
  set(built "LINKER:-rpath,${PROJECT_BINARY_DIR}/${graft_module_folder}")
  set(installed "LINKER:-rpath,$<INSTALL_PREFIX>/${graft_module_folder}")
  target_link_options(${library} INTERFACE
    "$<BUILD_INTERFACE:$<$<NOT:$<BOOL:$<TARGET_PROPERTY:GRAFT_BESIDE_MODULES>>>:${built}>>"
    "$<INSTALL_INTERFACE:${installed}>")
endfunction()

# graft_module(NAME SOURCE LOADED_BY library LINK target...)
#
# Defines and installs the module graft-NAME. Its file is named with graft's version, so that a
# program never loads a module of another. It links none of graft's libraries, since the program
# already has a copy of their state.
function(graft_module name source)
  cmake_parse_arguments(arg "" LOADED_BY LINK ${ARGN})
  add_library(graft-${name} MODULE ${source})
  # The generator expression keeps multi-configuration generators from adding a folder.
  set_target_properties(graft-${name} PROPERTIES
    PREFIX "" OUTPUT_NAME graft-${name}-${PROJECT_VERSION}
    LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${graft_module_folder}>
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  target_compile_features(graft-${name} PRIVATE cxx_std_20)
  target_include_directories(graft-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(graft-${name} PRIVATE ${arg_LINK} ${CMAKE_DL_LIBS})
  # A call into graft's libraries should fail the build rather than the training. Clang's sanitizers
  # leave their own symbols undefined.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_link_options(graft-${name} PRIVATE LINKER:--no-undefined)
  endif()
  add_dependencies(${arg_LOADED_BY} graft-${name})
  install(TARGETS graft-${name} DESTINATION ${graft_module_folder})
endfunction()
