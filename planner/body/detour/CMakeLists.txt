find_path(PLOY_DETOUR_INCLUDE DetourNavMeshQuery.h PATH_SUFFIXES recastnavigation)
find_library(PLOY_DETOUR_LIBRARY Detour)
if(NOT PLOY_DETOUR_INCLUDE OR NOT PLOY_DETOUR_LIBRARY)
    message(STATUS "Detour was not found, so ploy::detour is not built")
    return()
endif()

ploy_add_layer(detour PUBLIC ploy::body ${PLOY_DETOUR_LIBRARY})
target_include_directories(ploy_detour SYSTEM PUBLIC ${PLOY_DETOUR_INCLUDE})
