# All but `main` is a library, so that a test can play the game.
add_library(lagoon STATIC canvas.cpp game.cpp hud.cpp level.cpp view.cpp world.cpp)
ploy_configure(lagoon)
ploy_batch(lagoon 6)
target_include_directories(lagoon PUBLIC .)
# SDL2test is there for its built-in font.
target_link_libraries(lagoon PUBLIC ploy::body ploy::json SDL2::SDL2test SDL2::SDL2)

add_executable(sample-lagoon main.cpp)
ploy_configure(sample-lagoon)
ploy_prefer_build_speed(sample-lagoon)
target_link_libraries(sample-lagoon PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> lagoon)
