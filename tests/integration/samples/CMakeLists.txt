add_test(NAME samples.sentry COMMAND sample-sentry WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(samples.sentry PROPERTIES PASS_REGULAR_EXPRESSION
    "`left_arm` now `broken`.*cancels `left_arm.load`.*finishes `right_arm.fire`.*The intruder is down")

# Many games build without exceptions and RTTI. This program includes every header that such a game embeds, derives from
# Host, and runs against the library as it is normally built.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/planner ${PROJECT_SOURCE_DIR}/planner/*.hpp)
list(FILTER headers INCLUDE REGEX "^(core|model|compile|search|agent|replay|json)/include/")
list(TRANSFORM headers REPLACE "^[a-z]+/include/(.*)" "#include <\\1>\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT every_header.hpp CONTENT "${includes}")

add_executable(test-plain-cpp plain_cpp.cpp)
ploy_configure(test-plain-cpp)
set_target_properties(test-plain-cpp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_include_directories(test-plain-cpp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test-plain-cpp PRIVATE ploy::agent ploy::json)
if(MSVC)
    target_compile_options(test-plain-cpp PRIVATE /EHs-c- /GR-)
else()
    target_compile_options(test-plain-cpp PRIVATE -fno-exceptions -fno-rtti)
endif()
add_test(NAME samples.no_exceptions_or_rtti COMMAND test-plain-cpp WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
