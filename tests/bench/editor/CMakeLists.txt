add_executable(ploy-editor-bench main.cpp rewinding.cpp)
ploy_configure(ploy-editor-bench)
ploy_prefer_build_speed(ploy-editor-bench)
target_link_libraries(ploy-editor-bench PRIVATE ploy_editor)
