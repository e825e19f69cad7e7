ploy_add_layer(search PUBLIC ploy::model)
