find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenSSL REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(hdf5 REQUIRED IMPORTED_TARGET hdf5)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
sheetlab_layer(io USES measurement
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE FastFloat::fast_float ICU::uc OpenSSL::Crypto PkgConfig::hdf5 PkgConfig::libzip PkgConfig::stb
    pugixml::pugixml tomlplusplus::tomlplusplus ZLIB::ZLIB)
# Lets the compiler vectorise the loops over whole columns.
target_compile_options(sheetlab_io PRIVATE $<$<NOT:$<BOOL:${SHEETLAB_SANITIZE}>>:-O3>)
