find_package(Threads REQUIRED)

get_target_property(functions ploy_c_objects PLOY_FUNCTIONS)
list(TRANSFORM functions REPLACE ".+" "PLOY_FUNCTION(\\0)\n" OUTPUT_VARIABLE lines)
string(JOIN "" lines ${lines})
file(CONFIGURE OUTPUT every_function.inl CONTENT "${lines}")

# Besides the C API, the tests link what they hold it against.
ploy_add_tests(capi ploy::c ploy::agent ploy::json ploy::steering Threads::Threads)
target_sources(test-capi PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)
target_include_directories(test-capi PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME capi.sample COMMAND sample-sentry-c WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set(PLOY_SENTRY_STORY
    "cancels `left_arm.*finishes `right_arm.fire`.*The intruder is down.*there is a plan if `(left|right)_arm` is")
set_tests_properties(capi.sample PROPERTIES PASS_REGULAR_EXPRESSION "${PLOY_SENTRY_STORY}")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME capi.exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:ploy_c_shared>
        "-DFUNCTIONS=${functions}" -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endif()

# Mono can load neither another platform's library nor one that needs a sanitizer's runtime.
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_subdirectory(../csharp csharp)
endif()
