ploy_add_tests(sim ploy::sim ploy::json)
