find_package(Threads REQUIRED)

ploy_add_tests(crowd ploy::steering Threads::Threads)
target_sources(test-crowd PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)
