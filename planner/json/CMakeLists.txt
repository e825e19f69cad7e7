if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json 3.11 REQUIRED)
endif()

# It is only headers, which no public one includes, so users of an installed Ploy do not need it.
ploy_add_layer(json PUBLIC ploy::search PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
