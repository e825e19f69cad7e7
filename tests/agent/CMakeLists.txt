find_package(Threads REQUIRED)

ploy_add_tests(agent ploy::agent ploy::json Threads::Threads)
