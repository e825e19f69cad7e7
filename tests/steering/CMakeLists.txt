ploy_add_tests(steering ploy::steering)
target_sources(test-steering PRIVATE ../support/allocations.cpp)
