ploy_add_layer(search PUBLIC ploy::model)
ploy_batch(ploy_search 6)
