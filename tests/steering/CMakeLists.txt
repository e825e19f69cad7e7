ploy_add_tests(steering ploy::steering)
target_sources(test-steering PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)

add_subdirectory(flock)
add_subdirectory(crowd)
