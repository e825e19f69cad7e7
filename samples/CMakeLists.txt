add_executable(sample-sentry sentry.cpp)
ploy_configure(sample-sentry)
target_link_libraries(sample-sentry PRIVATE ploy::agent ploy::json)

add_executable(sample-sentry-c sentry.c)
ploy_configure(sample-sentry-c)
set_target_properties(sample-sentry-c PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_link_libraries(sample-sentry-c PRIVATE ploy::c_shared)

find_package(SDL2 2.0.18 CONFIG QUIET)
if(TARGET SDL2::SDL2test AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(lagoon)
endif()
