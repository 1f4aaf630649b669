sheetlab_layer(forming USES learn fem io PUBLIC opencv)
# Lets the compiler vectorise the loops over whole fields.
target_compile_options(sheetlab_forming PRIVATE $<$<NOT:$<BOOL:${SHEETLAB_SANITIZE}>>:-O3>)
