target_sources(ploy-bench PRIVATE load_bench.cpp)
target_link_libraries(ploy-bench PRIVATE ploy::json)
