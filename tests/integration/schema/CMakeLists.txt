find_package(nlohmann_json 3.11 REQUIRED)
find_package(valijson REQUIRED)

ploy_add_tests(schema ploy::sim ploy::json nlohmann_json::nlohmann_json valijson)
