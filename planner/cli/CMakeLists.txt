find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(ploy ${sources})
ploy_configure(ploy)
target_compile_definitions(ploy PRIVATE PLOY_VERSION="${PROJECT_VERSION}")
target_link_libraries(ploy PRIVATE ploy::json ploy::explain ploy::sim Threads::Threads CLI11::CLI11)

# Loading shared libraries takes longer than reading and planning most files. Sanitizers fail the check.
include(CheckLinkerFlag)
check_linker_flag(CXX -static PLOY_STATIC_COMMAND)
if(PLOY_STATIC_COMMAND AND NOT BUILD_SHARED_LIBS AND NOT MSVC)
    target_link_options(ploy PRIVATE -static)
endif()
