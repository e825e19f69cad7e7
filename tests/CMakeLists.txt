find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# The programs that `./dev sanitize` builds. `ploy_add_tests` chooses them.
add_custom_target(sanitized-tests)

foreach(folder steering planner integration fuzz bench)
    add_subdirectory(${folder})
endforeach()
if(PLOY_EDITOR)
    add_subdirectory(editor)
    add_subdirectory(bench/editor)
endif()
