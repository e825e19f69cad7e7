# Compiles a target's sources several at a time, since reading their headers is most of a build.
function(ploy_batch target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${PLOY_BATCH_SIZE})
    if(MSVC)
        return()
    endif()
    # In a batch, names seem to shadow those of other files.
    target_compile_options(${target} PRIVATE -Wno-shadow)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE -Wshadow=local $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
    endif()
endfunction()

# The language level, warnings and floating-point rules that every target shares.
function(ploy_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- /bigobj /fp:precise $<$<BOOL:${PLOY_WERROR}>:/WX>)
        # Unlike MSVC, clang-cl fuses multiply-adds under /fp:precise.
        if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
            target_compile_options(${target} PRIVATE /clang:-ffp-contract=off)
        endif()
    else()
        if(NOT PROJECT_IS_TOP_LEVEL)
            # A game's own flags reach Ploy's sources too.
            target_compile_options(${target} PRIVATE -fno-fast-math)
        endif()
        # Fused multiply-adds would make results differ between processors.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
            $<$<BOOL:${PLOY_WERROR}>:-Werror>)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    if(PLOY_BATCH_SIZE GREATER 1)
        ploy_batch(${target})
    endif()
    # GCC 12 raises these inside std::string, std::vector and std::optional on correct code.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE
            -Wno-restrict -Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow)
    endif()
endfunction()

# For code whose own speed does not matter, where optimising would double the build time.
function(ploy_prefer_build_speed target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

# For code that is not hot, where full optimisation takes much longer for little gain.
function(ploy_optimise_lightly target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
    endif()
endfunction()

# Lets a library become part of a shared one, such as a plug-in or the C API, at no cost in speed: its own calls
# stay direct and can be inlined.
function(ploy_position_independent target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
    if(NOT BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden)
    elseif(NOT WIN32 AND NOT APPLE)
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

# Makes ploy::NAME from the src/ and include/ of the calling folder and of any further FOLDERS.
function(ploy_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;FOLDERS")
    add_library(ploy_${name})
    foreach(folder . ${arg_FOLDERS})
        get_filename_component(folder ${folder} ABSOLUTE)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/src/*.cpp)
        target_sources(ploy_${name} PRIVATE ${sources})
        target_include_directories(ploy_${name} PUBLIC $<BUILD_INTERFACE:${folder}/include> PRIVATE ${folder}/src)
        set_property(TARGET ploy_${name} APPEND PROPERTY PLOY_HEADERS ${folder}/include/)
    endforeach()
    add_library(ploy::${name} ALIAS ploy_${name})
    ploy_configure(ploy_${name})
    ploy_position_independent(ploy_${name})
    # Optimising instrumented code is slow, and for these it would take longer than it saves the tests.
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=(address|thread)" AND name MATCHES "^(core|model|json|explain)$")
        ploy_prefer_build_speed(ploy_${name})
    endif()
    target_link_libraries(ploy_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(NOT PROJECT_IS_TOP_LEVEL)
        # A game's warnings are for its own code, as they are with an installed Ploy.
        set_target_properties(ploy_${name} PROPERTIES SYSTEM ON)
    endif()
    # Releases keep the source interface, but C++ types may change their layout from one to the next.
    set_target_properties(ploy_${name} PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} WINDOWS_EXPORT_ALL_SYMBOLS ON)
endfunction()

# Keeps the libraries declared so far out of a game's default build, which then makes only those that it links.
function(ploy_build_only_when_linked parent)
    get_directory_property(folders DIRECTORY ${parent} SUBDIRECTORIES)
    foreach(folder IN LISTS folders)
        get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
        set_property(TARGET ${targets} PROPERTY EXCLUDE_FROM_ALL ON)
        ploy_build_only_when_linked(${folder})
    endforeach()
endfunction()

# Adds a program to `sanitized-tests`, and sets its label. The thread sanitizer has something to find only in tests
# with `Thread` in their names, so for it the files without one are left out.
function(ploy_sanitize_tests target label_variable)
    get_target_property(tests ${target} SOURCES)
    list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
    foreach(test IN LISTS tests)
        file(STRINGS ${test} threaded REGEX "^TEST.*Thread")
        if(threaded OR NOT CMAKE_CXX_FLAGS MATCHES -fsanitize=thread)
            add_dependencies(sanitized-tests ${target})
            set(${label_variable} library PARENT_SCOPE)
        else()
            set_source_files_properties(${test} PROPERTIES HEADER_FILE_ONLY ON)
        endif()
    endforeach()
endfunction()

# Makes the GoogleTest program test-NAME from the calling folder and any further FOLDERS. Other arguments are libraries.
# Tests run in the project's root, so they name samples by relative paths.
function(ploy_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS")
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_FOLDERS})
    add_executable(test-${name} ${sources})
    set(label unsanitized)
    set(random_cases "seed=1")
    set(seconds 300)
    if(CMAKE_CXX_FLAGS MATCHES -fsanitize AND NOT name MATCHES "^(cli|editor|glm|lagoon|schema)")
        ploy_sanitize_tests(test-${name} label)
        # Instrumented code runs many times as slowly.
        set(random_cases "seed=1 max_success=10")
        set(seconds 1200)
    endif()
    ploy_configure(test-${name})
    ploy_prefer_build_speed(test-${name})
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test-${name} PRIVATE GTest::gtest_main ${arg_UNPARSED_ARGUMENTS})
    gtest_discover_tests(test-${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        PROPERTIES ENVIRONMENT "RC_PARAMS=${random_cases}" TIMEOUT ${seconds} LABELS ${label})
endfunction()
