ploy_add_layer(body PUBLIC ploy::agent ploy::steering)
ploy_batch(ploy_body 7)

if(PLOY_DETOUR)
    add_subdirectory(detour)
endif()
