ploy_add_tests(lagoon lagoon)
