target_sources(ploy-bench PRIVATE colony_bench.cpp world_bench.cpp)
target_link_libraries(ploy-bench PRIVATE ploy::sim ploy::json)
target_compile_definitions(ploy-bench PRIVATE PLOY_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
