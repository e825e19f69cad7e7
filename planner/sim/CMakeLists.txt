ploy_add_layer(sim PUBLIC ploy::body PRIVATE ploy::json)
ploy_batch(ploy_sim 7)
