ploy_add_tests(model ploy::model)
