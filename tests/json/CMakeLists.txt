ploy_add_tests(json ploy::json)
