sheetlab_layer(tensile USES learn io)
