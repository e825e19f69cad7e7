ploy_add_tests(cli ploy::agent ploy::json)
add_dependencies(test-cli ploy)
target_compile_definitions(test-cli PRIVATE PLOY_COMMAND="$<TARGET_FILE:ploy>")
