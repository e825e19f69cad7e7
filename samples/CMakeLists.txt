add_executable(sample-sentry sentry.cpp)
ploy_configure(sample-sentry)
target_link_libraries(sample-sentry PRIVATE ploy::agent ploy::json)
