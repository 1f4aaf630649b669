sheetlab_layer(measurement USES material)
