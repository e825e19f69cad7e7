find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

ploy_add_tests(editor ploy_editor Qt6::Test)
target_compile_definitions(test-editor PRIVATE PLOY_EDITOR_PROGRAM="$<TARGET_FILE:ploy-editor>")
add_dependencies(test-editor ploy-editor)
if(TARGET ploy)
    target_compile_definitions(test-editor PRIVATE PLOY_PROGRAM="$<TARGET_FILE:ploy>")
    add_dependencies(test-editor ploy)
endif()
