# ploy::body is the core with combat added. Weapons are built from the core's own aiming and travel.
ploy_add_layer(body PUBLIC ploy::body_core)
target_include_directories(ploy_body PRIVATE ../body/src)
