ploy_add_layer(model PUBLIC ploy::core)
