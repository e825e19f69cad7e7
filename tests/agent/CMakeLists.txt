find_package(Threads REQUIRED)

ploy_add_tests(agent ploy::agent ploy::json Threads::Threads)
target_sources(test-agent PRIVATE ../support/allocations.cpp)
