find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(ploy ${sources})
ploy_configure(ploy)
target_compile_definitions(ploy PRIVATE PLOY_VERSION="${PROJECT_VERSION}")
target_link_libraries(ploy PRIVATE ploy::json ploy::explain ploy::sim Threads::Threads CLI11::CLI11)

# Loading the shared C++ runtime takes longer than reading and planning most files.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT BUILD_SHARED_LIBS)
    target_link_options(ploy PRIVATE -static-libstdc++ -static-libgcc)
endif()
