ploy_add_tests(sim ploy::sim ploy::json)
target_sources(test-sim PRIVATE ../agent/allocations.cpp)
