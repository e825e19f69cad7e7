ploy_add_layer(body PUBLIC ploy::agent ploy::steering)

# Most of these files are short, so reading their headers would be most of the build.
if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(ploy_body PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
endif()

option(PLOY_DETOUR "Build the path finder for Recast/Detour navmeshes, if Detour is installed" ${PROJECT_IS_TOP_LEVEL})
if(PLOY_DETOUR)
    add_subdirectory(detour)
endif()
