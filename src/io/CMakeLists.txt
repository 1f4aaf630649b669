find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenSSL REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(tomlplusplus REQUIRED)
sheetlab_layer(io USES measurement
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE FastFloat::fast_float ICU::uc OpenSSL::Crypto tomlplusplus::tomlplusplus)
