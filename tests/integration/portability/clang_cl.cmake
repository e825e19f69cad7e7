# usage: cmake -P tests/integration/portability/clang_cl.cmake
# Compiles a multiply-add with the options that Ploy gives clang-cl, which must not fuse it. It needs no Windows SDK.
cmake_minimum_required(VERSION 3.25)

set(MSVC TRUE)
set(CMAKE_CXX_COMPILER_ID Clang)
macro(target_compile_features)
endmacro()
macro(target_compile_definitions)
endmacro()
macro(target_compile_options target scope)
    set_property(GLOBAL APPEND PROPERTY options ${ARGN})
endmacro()
include(${CMAKE_CURRENT_LIST_DIR}/../../../cmake/targets.cmake)
ploy_configure(any)
get_property(options GLOBAL PROPERTY options)
list(FILTER options EXCLUDE REGEX "^\\$<")

set(work ${CMAKE_CURRENT_LIST_DIR}/../../../build/clang_cl)
file(WRITE ${work}/sum.cpp "float sum(float a, float b, float c) { return a * b + c; }\n")
execute_process(COMMAND clang-19 --driver-mode=cl /O2 /arch:AVX2 ${options} /FA /c sum.cpp
    WORKING_DIRECTORY ${work} COMMAND_ERROR_IS_FATAL ANY)
file(READ ${work}/sum.asm code)
if(code MATCHES vfmadd OR NOT code MATCHES vmulss)
    message(FATAL_ERROR "clang-cl fuses a multiply-add under ${options}")
endif()
