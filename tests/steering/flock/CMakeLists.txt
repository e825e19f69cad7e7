find_package(Threads REQUIRED)

ploy_add_tests(flock ploy::steering Threads::Threads)
target_sources(test-flock PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)
