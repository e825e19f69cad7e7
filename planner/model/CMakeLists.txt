ploy_add_layer(model)
