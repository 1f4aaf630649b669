sheetlab_layer(indentation USES learn fem io PUBLIC opencv)
