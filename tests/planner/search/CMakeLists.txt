ploy_add_tests(search ploy::search ploy::json rapidcheck FOLDERS ../compile)

# The oracle runs thousands of searches.
set_source_files_properties(property_test.cpp things_property_test.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
