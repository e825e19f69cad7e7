target_sources(ploy-bench PRIVATE chain_bench.cpp)
target_link_libraries(ploy-bench PRIVATE ploy::steering)
