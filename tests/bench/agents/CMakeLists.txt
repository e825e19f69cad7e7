target_sources(ploy-bench PRIVATE crafters.cpp crowd_of_agents.cpp)
target_link_libraries(ploy-bench PRIVATE ploy::agent ploy::json)
target_compile_definitions(ploy-bench PRIVATE PLOY_TROOPER_FILE="${CMAKE_CURRENT_SOURCE_DIR}/trooper.ploy.json")
