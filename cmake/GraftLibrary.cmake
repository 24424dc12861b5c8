# graft_library(NAME ROOT dir FOLDERS folder... [PUBLIC target...] [PRIVATE target...] [COLD])
#
# Defines graft::NAME from the sources in the folders. Headers are included relative to ROOT.
# COLD marks a library without inner loops of the search, which compiles much faster with -O1.
function(graft_library name)
  cmake_parse_arguments(arg COLD ROOT "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_library(graft_${name} STATIC ${sources})
  add_library(graft::${name} ALIAS graft_${name})
  # Position-independent code links into a user's shared library. Without semantic interposition,
  # the compiler still inlines the library's own functions.
  set_target_properties(graft_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(graft_${name} PRIVATE -fno-semantic-interposition)
  target_compile_features(graft_${name} PUBLIC cxx_std_23)
  target_include_directories(graft_${name} PUBLIC $<BUILD_INTERFACE:${arg_ROOT}>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(graft_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_COLD)
    target_compile_options(graft_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  if(name IN_LIST GRAFT_UNOPTIMISED) # With sanitizers, optimising takes longer than the tests do.
    target_compile_options(graft_${name} PRIVATE -O0)
  endif()
endfunction()

# graft_embed(TARGET FUNCTION FILE...): compiles the files into the target; see Embed.cmake.
function(graft_embed target function)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  list(JOIN ARGN "|" files)
  add_custom_command(OUTPUT ${source} DEPENDS ${ARGN} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFILES=${files} -DFUNCTION=${function} -DOUTPUT=${source} -P ${script})
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
