find_package(TBB REQUIRED)

target_sources(ploy-bench PRIVATE flock_bench.cpp)
target_link_libraries(ploy-bench PRIVATE ploy::steering TBB::tbb)
