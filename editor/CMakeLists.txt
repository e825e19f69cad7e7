find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp src/*.hpp)
add_library(ploy_editor STATIC ${sources})
ploy_configure(ploy_editor)
# Unoptimised, typing in a large file lags.
ploy_optimise_lightly(ploy_editor)
set_target_properties(ploy_editor PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_include_directories(ploy_editor PUBLIC src)
# The model has members named `slots`, which Qt would otherwise define away.
target_compile_definitions(ploy_editor PUBLIC QT_NO_KEYWORDS PLOY_VERSION="${PROJECT_VERSION}"
    PRIVATE PLOY_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
target_link_libraries(ploy_editor PUBLIC Qt6::Widgets ploy::json ploy::explain ploy::sim PRIVATE Qt6::Svg)

add_executable(ploy-editor main.cpp)
ploy_configure(ploy-editor)
ploy_prefer_build_speed(ploy-editor)
target_link_libraries(ploy-editor PRIVATE ploy_editor)
