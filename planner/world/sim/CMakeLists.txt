ploy_add_layer(sim PUBLIC ploy::body PRIVATE ploy::json)
