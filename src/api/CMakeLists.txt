sheetlab_layer(api USES report)
