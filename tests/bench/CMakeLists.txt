find_package(benchmark REQUIRED)

add_executable(ploy-bench main.cpp)
ploy_configure(ploy-bench)
target_include_directories(ploy-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ploy-bench PRIVATE benchmark::benchmark)

# Each folder adds its cases and their libraries to ploy-bench.
add_subdirectory(planner)
add_subdirectory(agents)
add_subdirectory(flock)
add_subdirectory(crowd)
add_subdirectory(chain)
add_subdirectory(world)
add_subdirectory(load)
