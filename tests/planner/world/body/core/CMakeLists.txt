# Links no combat, so it does not build if the core comes to need any.
ploy_add_tests(body-core ploy::body_core ploy::json)
