# A project of its own, which ../check copies out of the checkout and builds against an installed Ploy.
cmake_minimum_required(VERSION 3.25)
project(everything C CXX)

find_package(ploy 99 QUIET)
if(ploy_FOUND)
    message(FATAL_ERROR "A version from the future was found")
endif()
find_package(ploy QUIET COMPONENTS no_such_layer)
if(ploy_FOUND)
    message(FATAL_ERROR "A component that does not exist was found")
endif()
find_package(ploy REQUIRED OPTIONAL_COMPONENTS sim detour)

# Every installed header must compile with what is installed.
get_target_property(include ploy::model INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE headers RELATIVE ${include} ${include}/ploy/*)
# GLM removes the macros min and max, so the layers that do without it go first.
set(without_glm ${headers})
list(FILTER without_glm INCLUDE REGEX "^ploy/(core|model|search|agent|json|explain|c)/")
list(PREPEND headers ${without_glm})
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT every_header.hpp CONTENT "${includes}")

add_executable(every_layer every_layer.cpp)
target_include_directories(every_layer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(every_layer PRIVATE ploy::ploy $<TARGET_NAME_IF_EXISTS:ploy::detour>)

# The same code as a plug-in, which static layers must be fit to go into.
add_library(plug_in MODULE $<TARGET_OBJECTS:every_layer>)
set_target_properties(every_layer PROPERTIES COMPILE_OPTIONS -fPIC)
set_target_properties(plug_in PROPERTIES LINKER_LANGUAGE CXX LINK_OPTIONS LINKER:--no-undefined)
target_link_libraries(plug_in PRIVATE ploy::ploy)

if(TARGET ploy::c)
    add_executable(c_api c_api.c)
    target_link_libraries(c_api PRIVATE ploy::c)
endif()
