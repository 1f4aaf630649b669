sheetlab_layer(report USES tensile indentation forming)
