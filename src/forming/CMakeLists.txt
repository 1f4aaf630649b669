sheetlab_layer(forming USES learn fem io PUBLIC opencv)
