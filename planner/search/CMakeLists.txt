# A Domain holds its search's tables, so the compiler and the search are one library.
ploy_add_layer(search PUBLIC ploy::model FOLDERS ../compile)
