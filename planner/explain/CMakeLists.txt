ploy_add_layer(explain PUBLIC ploy::search)
