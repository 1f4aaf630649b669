sheetlab_layer(fem USES material)
