ploy_add_layer(core)
