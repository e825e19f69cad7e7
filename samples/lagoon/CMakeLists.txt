# This folder builds inside Ploy's tree, or by itself against an installed Ploy.
if(NOT TARGET ploy::body)
    cmake_minimum_required(VERSION 3.25)
    project(lagoon CXX)
    find_package(ploy 0.1 REQUIRED COMPONENTS body json)
    find_package(SDL2 2.0.18 CONFIG REQUIRED)
endif()

# All but `main` is a library, so that a test can play the game.
add_library(lagoon STATIC canvas.cpp game.cpp hud.cpp level.cpp view.cpp world.cpp)
set_target_properties(lagoon PROPERTIES UNITY_BUILD ON)
target_include_directories(lagoon PUBLIC .)
# SDL2test is there for its built-in font.
target_link_libraries(lagoon PUBLIC ploy::body ploy::json SDL2::SDL2test SDL2::SDL2)

add_executable(sample-lagoon main.cpp)
target_link_libraries(sample-lagoon PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> lagoon)
