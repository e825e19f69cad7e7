ploy_add_layer(json PUBLIC ploy::search PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
find_path(PLOY_RAPIDJSON_INCLUDE rapidjson/encodedstream.h REQUIRED)
target_include_directories(ploy_json SYSTEM PRIVATE ${PLOY_RAPIDJSON_INCLUDE})
# A game may link another version of it.
target_compile_definitions(ploy_json PRIVATE RAPIDJSON_NAMESPACE=ploy_rapidjson)
