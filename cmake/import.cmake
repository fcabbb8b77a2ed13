# Makes troupe::NAME of a system library that has no CMake package on most systems, or leaves it undefined if it is not
# found. Further arguments are subfolders that may hold the header. The installed package uses this too.
function(troupe_import name header)
    if(TARGET troupe::${name})
        return()
    endif()
    find_path(TROUPE_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN})
    find_library(TROUPE_${name}_LIBRARY ${name})
    mark_as_advanced(TROUPE_${name}_INCLUDE_DIR TROUPE_${name}_LIBRARY)
    if(TROUPE_${name}_INCLUDE_DIR AND TROUPE_${name}_LIBRARY)
        add_library(troupe::${name} UNKNOWN IMPORTED)
        set_target_properties(troupe::${name} PROPERTIES
            IMPORTED_LOCATION ${TROUPE_${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${TROUPE_${name}_INCLUDE_DIR})
    endif()
endfunction()
