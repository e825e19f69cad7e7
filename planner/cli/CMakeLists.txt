find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
# Only their headers are used, so that the command links statically and cross-compiles.
find_path(PLOY_FMT_INCLUDE fmt/format.h REQUIRED)
find_path(PLOY_ASIO_INCLUDE asio/thread_pool.hpp REQUIRED)
find_path(PLOY_RAPIDXML_INCLUDE rapidxml/rapidxml_print.hpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(ploy ${sources})
ploy_configure(ploy)
ploy_optimise_lightly(ploy)
target_link_libraries(ploy PRIVATE ploy::json ploy::explain ploy::sim Threads::Threads CLI11::CLI11)
target_include_directories(ploy SYSTEM PRIVATE ${PLOY_FMT_INCLUDE} ${PLOY_ASIO_INCLUDE} ${PLOY_RAPIDXML_INCLUDE})
target_compile_definitions(ploy PRIVATE FMT_HEADER_ONLY)

file(RELATIVE_PATH samples ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/ploy/samples)
set_source_files_properties(src/samples.cpp PROPERTIES
    COMPILE_DEFINITIONS "PLOY_INSTALLED_SAMPLES=\"${samples}\";PLOY_SAMPLES=\"${PROJECT_SOURCE_DIR}/samples\"")
# The macros of windows.h must not reach other files.
set_source_files_properties(src/platform.cpp src/threads.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MINGW)
    target_link_options(ploy PRIVATE -municode)
elseif(MSVC)
    target_link_options(ploy PRIVATE wsetargv.obj)
endif()

# Loading shared libraries takes longer than reading and planning most files.
include(CheckLinkerFlag)
check_linker_flag(CXX -static PLOY_STATIC_COMMAND)
if(PLOY_STATIC_COMMAND AND NOT BUILD_SHARED_LIBS AND NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_link_options(ploy PRIVATE -static)
endif()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    set(schema ${PROJECT_BINARY_DIR}/ploy.schema.json)
    add_custom_command(OUTPUT ${schema} COMMAND ploy schema > ${schema} DEPENDS ploy VERBATIM)
    add_custom_target(ploy-schema ALL DEPENDS ${schema})
endif()
