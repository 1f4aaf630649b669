#include "api/rig_request.hpp"

#include <fmt/core.h>

#include "core/errors.hpp"
#include "io/rig_file.hpp"

namespace sheetlab::api {

measurement::Rig load_rig(const RigRequest& request, Inputs& inputs, bool needs_prior) {
  const auto preset = measurement::preset_rig(request.name);
  if (std::error_code absent; !preset && !std::filesystem::exists(request.name, absent)) {
    throw InputError({.problem = fmt::format("the rig '{}' is neither a file nor a preset", request.name),
                      .cure = "give a TOML file, paper, or a hardness scale such as HR30N or HBW2.5/187.5"});
  }
  measurement::Rig rig = preset ? *preset : io::read_rig(inputs.read(request.name));
  if (request.thickness_mm > 0.0) {
    rig.thickness_mm = request.thickness_mm;
  }
  if (!request.metal.empty()) {
    const material::Elasticity stated = rig.elasticity;
    rig.set_metal(request.metal);
    const bool suits = std::abs(stated.modulus_mpa / rig.elasticity.modulus_mpa - 1.0) < 0.3;
    if (!suits && !preset && stated.modulus_mpa > 0.0) {
      throw InputError({.file = request.name,
                        .problem = fmt::format("the rig's modulus of {:g} GPa is not that of {}",
                                               stated.modulus_mpa / 1e3, request.metal),
                        .cure = "state the metal or its modulus_gpa in the rig file"});
    }
    rig.elasticity = suits ? stated : rig.elasticity;
  }
  if (rig.thickness_mm == 0.0) {
    throw InputError({.problem = fmt::format("the rig '{}' does not say how thick the specimen is", request.name),
                      .cure = "add --thickness MM"});
  }
  if (rig.elasticity.modulus_mpa == 0.0 || (needs_prior && !rig.prior)) {
    throw InputError({.problem = fmt::format("the rig '{}' does not say what the material may be", request.name),
                      .cure = "add --metal steel or --metal aluminium, or a [prior] in the rig file"});
  }
  return rig;
}

}  // namespace sheetlab::api
