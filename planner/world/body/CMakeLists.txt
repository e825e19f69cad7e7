ploy_add_layer(body PUBLIC ploy::agent ploy::steering)
