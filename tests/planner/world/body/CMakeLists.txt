ploy_add_tests(body ploy::body ploy::json)
add_subdirectory(core)

find_library(PLOY_RECAST_LIBRARY Recast)
if(TARGET ploy::detour AND PLOY_RECAST_LIBRARY)
    target_link_libraries(test-body PRIVATE ploy::detour ${PLOY_RECAST_LIBRARY})
else()
    set_source_files_properties(navmesh_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
