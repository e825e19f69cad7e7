ploy_add_tests(steering ploy::steering)
