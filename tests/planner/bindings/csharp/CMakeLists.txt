find_program(PLOY_MCS mcs)
find_program(PLOY_MONO mono)
if(NOT PLOY_MCS OR NOT PLOY_MONO)
    set(reason "Mono (mcs and mono) is not installed, so the C# wrapper is not tested")
    message(WARNING "${reason}")
    add_test(NAME csharp.needs_mono COMMAND ${CMAKE_COMMAND} -E echo "${reason}")
    set_tests_properties(csharp.needs_mono PROPERTIES SKIP_REGULAR_EXPRESSION Mono)
    return()
endif()

# Mono looks for a native library beside the assembly that asks for it.
set(out ${PROJECT_BINARY_DIR}/csharp)
set(package ${PROJECT_SOURCE_DIR}/planner/bindings/csharp)
file(MAKE_DIRECTORY ${out})
file(GLOB_RECURSE runtime CONFIGURE_DEPENDS ${package}/Runtime/*.cs)
file(GLOB tests CONFIGURE_DEPENDS *Tests.cs)
add_custom_target(csharp ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:ploy_c_shared> ${out})

function(ploy_compile_csharp name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS;USES")
    list(TRANSFORM arg_USES PREPEND ${out}/)
    list(TRANSFORM arg_USES PREPEND -r: OUTPUT_VARIABLE references)
    add_custom_command(OUTPUT ${out}/${name} DEPENDS ${arg_SOURCES} ${arg_USES} VERBATIM
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMAND ${PLOY_MCS} -out:${out}/${name} -langversion:7 -warn:4 -warnaserror -optimize ${references}
            ${arg_OPTIONS} ${arg_SOURCES})
    target_sources(csharp PRIVATE ${out}/${name})
endfunction()

function(ploy_run_csharp test program folder)
    add_test(NAME csharp.${test} COMMAND ${PLOY_MONO} ${out}/${program} ${ARGN} WORKING_DIRECTORY ${folder})
    set_tests_properties(csharp.${test} PROPERTIES TIMEOUT 120)
endfunction()

ploy_compile_csharp(Ploy.dll SOURCES ${runtime} OPTIONS -target:library -unsafe -r:System.Numerics)
ploy_compile_csharp(Sentry.exe SOURCES ${PROJECT_SOURCE_DIR}/samples/Sentry.cs USES Ploy.dll OPTIONS -r:System.Numerics)
ploy_compile_csharp(Tests.exe SOURCES Runner.cs Header.cs ${tests} USES Ploy.dll OPTIONS -r:System.Numerics)

ploy_run_csharp(sample Sentry.exe ${PROJECT_SOURCE_DIR})
set_tests_properties(csharp.sample PROPERTIES PASS_REGULAR_EXPRESSION "${PLOY_SENTRY_STORY}")
foreach(file IN LISTS tests)
    cmake_path(GET file STEM class)
    ploy_run_csharp(${class} Tests.exe ${PROJECT_SOURCE_DIR} ${class} ${CMAKE_C_COMPILER} ${PROJECT_VERSION})
endforeach()

# Each example in the manual is a whole file: a program, which is run, or a script for Unity.
set(manual ${PROJECT_SOURCE_DIR}/docs/csharp.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} rest)
set(number 0)
set(scripts)
while(rest MATCHES "```csharp\n([^`]*)```(.*)")
    set(code "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    math(EXPR number "${number} + 1")
    set(source ${CMAKE_CURRENT_BINARY_DIR}/Example${number}.cs)
    file(CONFIGURE OUTPUT ${source} CONTENT "@code@" @ONLY)
    if(code MATCHES "using UnityEngine")
        list(APPEND scripts ${source})
    else()
        ploy_compile_csharp(Example${number}.exe SOURCES ${source} USES Ploy.dll OPTIONS -r:System.Numerics)
        ploy_run_csharp(example${number} Example${number}.exe ${PROJECT_SOURCE_DIR}/samples)
    endif()
endwhile()

# The package as Unity compiles it, against a stand-in for the little of the engine that it uses.
ploy_compile_csharp(UnityTests.exe OPTIONS -unsafe -define:UNITY_5_3_OR_NEWER
    SOURCES Runner.cs unity/Engine.cs unity/ComponentTests.cs ${runtime} ${package}/Samples~/Sentry/Sentry.cs ${scripts})
ploy_run_csharp(ComponentTests UnityTests.exe ${PROJECT_SOURCE_DIR} ComponentTests)
