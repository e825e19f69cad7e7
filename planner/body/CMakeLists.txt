ploy_add_layer(body PUBLIC ploy::model ploy::steering)
