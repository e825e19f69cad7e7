ploy_add_layer(sim PUBLIC ploy::body PRIVATE ploy::json)

# Most of these files are short, so reading their headers would be most of the build.
if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(ploy_sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
endif()
