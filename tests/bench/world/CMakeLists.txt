target_sources(ploy-bench PRIVATE world_bench.cpp)
target_link_libraries(ploy-bench PRIVATE ploy::sim ploy::json)
