# A game that aligns GLM's vectors, against the library as it is normally built.
ploy_add_tests(glm ploy::sim ploy::json)
target_compile_definitions(test-glm PRIVATE GLM_FORCE_DEFAULT_ALIGNED_GENTYPES GLM_FORCE_INTRINSICS)
