# A toolchain file for 64-bit Windows, with Debian's MinGW. Programs run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# An unoptimised batch has more sections than an ordinary object file holds.
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)

# The dependencies are only headers, so the host's serve. They get a prefix of their own, because the rest of
# /usr/include is for Linux.
get_property(probing GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT probing)
    set(borrowed ${CMAKE_BINARY_DIR}/dependencies)
    file(MAKE_DIRECTORY ${borrowed}/include ${borrowed}/share/cmake)
    foreach(folder include/glm include/nlohmann include/CLI include/fmt include/asio include/rapidxml
            include/rapidjson include/hwy share/cmake/glm share/cmake/nlohmann_json share/cmake/CLI11)
        file(CREATE_LINK /usr/${folder} ${borrowed}/${folder} SYMBOLIC)
    endforeach()
    list(APPEND CMAKE_FIND_ROOT_PATH ${borrowed} /usr/x86_64-w64-mingw32)
endif()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
