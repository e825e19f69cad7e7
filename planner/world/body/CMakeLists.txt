ploy_add_layer(body_core PUBLIC ploy::agent ploy::steering)
