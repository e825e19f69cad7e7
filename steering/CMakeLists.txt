find_package(glm REQUIRED)

ploy_add_layer(steering PUBLIC glm::glm)

include(swarm.cmake OPTIONAL)
