ploy_add_layer(body PUBLIC ploy::agent ploy::steering)
ploy_batch(ploy_body 7)

option(PLOY_DETOUR "Build the path finder for Recast/Detour navmeshes, if Detour is installed" ${PROJECT_IS_TOP_LEVEL})
if(PLOY_DETOUR)
    add_subdirectory(detour)
endif()
