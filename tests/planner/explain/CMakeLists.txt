ploy_add_tests(explain ploy::explain ploy::json)
