ploy_add_tests(core ploy::core)
