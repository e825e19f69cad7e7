ploy_add_tests(sim ploy::sim ploy::explain ploy::json)
target_sources(test-sim PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)

find_package(Threads REQUIRED)
target_link_libraries(test-sim PRIVATE Threads::Threads)
