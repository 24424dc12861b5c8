# Finds Gecode and defines the targets that its own package exports from version 6.4 on:
# Gecode::gecodekernel, Gecode::gecodeint, Gecode::gecodeflatzinc and so on.

include(FindPackageHandleStandardArgs)

# Inside a find module, this call would inherit the version that was asked for. Gecode's package
# accepts only its own minor version, while ours is a minimum.
function(_gecode_find_own_package)
  unset(Gecode_FIND_MODULE)
  find_package(Gecode CONFIG QUIET)
  set(Gecode_VERSION ${Gecode_VERSION} PARENT_SCOPE)
  set(_gecode_own_package ${Gecode_FOUND} PARENT_SCOPE)
endfunction()

_gecode_find_own_package()
if(_gecode_own_package)
  find_package_handle_standard_args(Gecode REQUIRED_VARS Gecode_DIR VERSION_VAR Gecode_VERSION)
  return()
endif()
if(TARGET Gecode::gecodeint)
  set(Gecode_FOUND TRUE)
  return()
endif()

find_path(Gecode_INCLUDE_DIR gecode/kernel.hh)
if(Gecode_INCLUDE_DIR)
  file(STRINGS ${Gecode_INCLUDE_DIR}/gecode/support/config.hpp Gecode_VERSION
       REGEX "define GECODE_VERSION ")
  string(REGEX MATCH "[0-9.]+" Gecode_VERSION "${Gecode_VERSION}")
endif()

# Each part needs the ones before it.
set(_gecode_parts support kernel search int set float minimodel driver flatzinc)
set(_gecode_required Gecode_INCLUDE_DIR)
foreach(part IN LISTS _gecode_parts)
  find_library(Gecode_${part}_LIBRARY gecode${part})
  list(APPEND _gecode_required Gecode_${part}_LIBRARY)
endforeach()

find_package_handle_standard_args(Gecode REQUIRED_VARS ${_gecode_required}
                                  VERSION_VAR Gecode_VERSION)

if(Gecode_FOUND)
  set(_gecode_below "")
  foreach(part IN LISTS _gecode_parts)
    add_library(Gecode::gecode${part} UNKNOWN IMPORTED)
    set_target_properties(Gecode::gecode${part} PROPERTIES
      IMPORTED_LOCATION ${Gecode_${part}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${Gecode_INCLUDE_DIR}
      INTERFACE_LINK_LIBRARIES "${_gecode_below}")
    set(_gecode_below Gecode::gecode${part})
  endforeach()

  # Gecode has Gist only if it was built with Qt.
  find_library(Gecode_gist_LIBRARY gecodegist)
  if(Gecode_gist_LIBRARY)
    add_library(Gecode::gecodegist UNKNOWN IMPORTED)
    set_target_properties(Gecode::gecodegist PROPERTIES
      IMPORTED_LOCATION ${Gecode_gist_LIBRARY} INTERFACE_LINK_LIBRARIES Gecode::gecodesearch)
  endif()
endif()
