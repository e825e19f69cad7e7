ploy_add_layer(agent PUBLIC ploy::search FOLDERS ../replay)
