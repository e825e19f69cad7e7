if(NOT TARGET glm::glm)
    find_package(glm REQUIRED)
endif()

ploy_add_layer(steering PUBLIC ploy::core glm::glm)

# Only its headers are used.
find_path(PLOY_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
target_include_directories(ploy_steering SYSTEM PRIVATE ${PLOY_HIGHWAY_INCLUDE})

# Each path has the same names in it, and its own instruction set.
set_source_files_properties(src/swarm/path_avx2.cpp src/swarm/path_ssse3.cpp src/swarm/path_portable.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# GCC on Windows spills AVX registers with aligned moves to a stack that is not aligned for them.
if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move PLOY_UNALIGNED_VECTOR_MOVES)
    if(PLOY_UNALIGNED_VECTOR_MOVES)
        target_compile_options(ploy_steering PRIVATE -Wa,-muse-unaligned-vector-move)
    else()
        target_compile_definitions(ploy_steering PRIVATE PLOY_NO_AVX2)
    endif()
endif()
