find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

ploy_add_tests(editor ploy_editor Qt6::Test)
ploy_batch(test-editor 4)
# A batch names its files by absolute paths, which would keep two checkouts from sharing a compiler cache.
target_compile_options(test-editor PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=>)
target_compile_definitions(test-editor PRIVATE PLOY_EDITOR_PROGRAM="$<TARGET_FILE:ploy-editor>")
add_dependencies(test-editor ploy-editor)
if(TARGET ploy)
    target_compile_definitions(test-editor PRIVATE PLOY_PROGRAM="$<TARGET_FILE:ploy>")
    add_dependencies(test-editor ploy)
endif()
