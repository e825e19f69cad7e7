find_package(nlohmann_json 3.11 REQUIRED)

ploy_add_layer(json PUBLIC ploy::search PRIVATE nlohmann_json::nlohmann_json)
