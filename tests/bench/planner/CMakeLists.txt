target_sources(ploy-bench PRIVATE planner_bench.cpp things_bench.cpp)
target_link_libraries(ploy-bench PRIVATE ploy::search ploy::json)
