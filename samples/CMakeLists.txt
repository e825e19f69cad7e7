add_executable(sample-sentry sentry.cpp)
ploy_configure(sample-sentry)
target_link_libraries(sample-sentry PRIVATE ploy::agent ploy::json)

add_executable(sample-sentry-c sentry.c)
ploy_configure(sample-sentry-c)
set_target_properties(sample-sentry-c PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_link_libraries(sample-sentry-c PRIVATE ploy::c_shared)
