ploy_add_layer(core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
