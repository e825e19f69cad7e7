ploy_add_layer(json PUBLIC ploy::search PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
