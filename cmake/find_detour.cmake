# Makes the target ploy::recast_detour if Detour is installed. Both the build and the installed package use this.
find_path(PLOY_DETOUR_INCLUDE DetourNavMeshQuery.h PATH_SUFFIXES recastnavigation)
find_library(PLOY_DETOUR_LIBRARY Detour)
if(PLOY_DETOUR_INCLUDE AND PLOY_DETOUR_LIBRARY AND NOT TARGET ploy::recast_detour)
    add_library(ploy::recast_detour UNKNOWN IMPORTED GLOBAL)
    set_target_properties(ploy::recast_detour PROPERTIES
        IMPORTED_LOCATION ${PLOY_DETOUR_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${PLOY_DETOUR_INCLUDE})
endif()
