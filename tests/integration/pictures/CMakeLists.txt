# Draws the pictures of docs/steering.md from runs of the library.
add_executable(ploy-pictures main.cpp picture.cpp behaviours.cpp creatures.cpp)
ploy_configure(ploy-pictures)
ploy_prefer_build_speed(ploy-pictures)
target_link_libraries(ploy-pictures PRIVATE ploy::steering)

add_test(NAME pictures.are_current COMMAND ploy-pictures --check docs/images/steering
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
