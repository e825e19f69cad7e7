ploy_add_tests(steering ploy::steering)
target_sources(test-steering PRIVATE ../agent/allocations.cpp)
