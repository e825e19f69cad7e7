find_package(Threads REQUIRED)

ploy_add_tests(agent ploy::agent ploy::json Threads::Threads FOLDERS ../replay)
target_sources(test-agent PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)
target_include_directories(test-agent PRIVATE ${PROJECT_SOURCE_DIR}/planner/agent/src ${PROJECT_SOURCE_DIR}/planner/replay/src)
