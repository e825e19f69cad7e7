option(PLOY_FUZZ "Link the fuzz targets with libFuzzer; see the fuzz preset" OFF)

# All three are declared in every build, so that they are linted.
add_library(fuzz-mutator STATIC EXCLUDE_FROM_ALL json_mutator.cpp)
add_library(fuzz-replay STATIC EXCLUDE_FROM_ALL replay.cpp)
add_executable(make-fuzz-seeds EXCLUDE_FROM_ALL make_seeds.cpp)
foreach(target fuzz-mutator fuzz-replay make-fuzz-seeds)
    ploy_configure(${target})
    ploy_prefer_build_speed(${target})
    target_link_libraries(${target} PUBLIC ploy::json)
endforeach()
target_link_libraries(make-fuzz-seeds PRIVATE ploy::sim)

file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/*.ploy.json)
add_custom_command(OUTPUT scenes.stamp DEPENDS make-fuzz-seeds ${samples}
    COMMAND make-fuzz-seeds ${PROJECT_BINARY_DIR}/seeds/scene ${samples}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_BINARY_DIR}/seeds/scene ${PROJECT_BINARY_DIR}/seeds/loader
    COMMAND ${CMAKE_COMMAND} -E touch scenes.stamp)
add_custom_target(fuzz-scene-seeds DEPENDS scenes.stamp)

# Makes fuzz-NAME from NAME.cpp. Without libFuzzer it is a test, which runs the SEEDS and what is in inputs/NAME:
# every input that once found a fault. With it, seeds/NAME in the build folder is where fuzzing starts from.
# A JSON target changes values rather than bytes, and starts from the samples' scenes in place of its SEEDS.
function(ploy_add_fuzz_target name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "JSON" "" "LIBRARIES;SEEDS")
    add_executable(fuzz-${name} ${name}.cpp)
    ploy_configure(fuzz-${name})
    set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz-${name} PRIVATE ploy::json ${arg_LIBRARIES})
    list(TRANSFORM arg_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
    if(PLOY_FUZZ AND arg_JSON)
        target_link_libraries(fuzz-${name} PRIVATE fuzz-mutator -Wl,-u,LLVMFuzzerCustomMutator)
        add_dependencies(fuzz-${name} fuzz-scene-seeds)
        set(arg_SEEDS)
    endif()
    file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/* ${arg_SEEDS})
    if(PLOY_FUZZ)
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/seeds/${name})
        file(COPY ${inputs} DESTINATION ${PROJECT_BINARY_DIR}/seeds/${name})
    else()
        target_link_libraries(fuzz-${name} PRIVATE fuzz-replay)
        ploy_prefer_build_speed(fuzz-${name})
        add_test(NAME fuzz.${name} COMMAND fuzz-${name} ${inputs} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
            add_dependencies(sanitized-tests fuzz-${name})
            set_tests_properties(fuzz.${name} PROPERTIES LABELS library)
        endif()
    endif()
endfunction()

ploy_add_fuzz_target(expression)
ploy_add_fuzz_target(loader JSON LIBRARIES ploy::explain ploy::agent SEEDS samples/*.ploy.json)
ploy_add_fuzz_target(scene JSON LIBRARIES ploy::sim SEEDS samples/*.ploy.json)
ploy_add_fuzz_target(recording LIBRARIES ploy::agent SEEDS tests/integration/compatibility/v1/*.ployrec)
ploy_add_fuzz_target(saved_agent LIBRARIES ploy::body SEEDS tests/integration/compatibility/v1/*.ploysave)
ploy_add_fuzz_target(saved_things LIBRARIES ploy::agent SEEDS tests/fuzz/seeds/quarry.ploysave)
