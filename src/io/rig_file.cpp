#include "io/rig_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/text.hpp"
#include "io/toml_file.hpp"

namespace sheetlab::io {
using measurement::Range;
using measurement::Rig;
using measurement::TipShape;
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> known_keys{{
    {"", "base metal indenter test specimen prior"},
    {"indenter", "shape radius_mm modulus_gpa poisson"},
    {"test", "force_n depth_um friction compliance_nm_per_n"},
    {"specimen", "thickness_mm radius_mm coating_um modulus_gpa poisson metal"},
    {"prior", "metal sigma0_mpa r0_mpa r_inf_mpa b"},
}};

TomlFile open_rig(const File& file) {
  // No key or word of a rig depends on letter case.
  TomlFile toml(file.path, lower_case(decode_text(file)));
  for (const auto& [section, keys] : known_keys) {
    toml.check_keys(toml.section(section), keys);
  }
  return toml;
}

void read_material(const TomlFile& reader, bool has_base, Rig& rig) {
  constexpr std::array voce_keys{"prior.sigma0_mpa", "prior.r0_mpa", "prior.r_inf_mpa", "prior.b"};
  bool has_metal = false;
  for (const char* key : {"metal", "specimen.metal", "prior.metal"}) {
    try {
      if (const auto metal = reader.word(key)) {
        rig.set_metal(*metal);
        has_metal = true;
      }
    } catch (const InputError& error) {
      reader.fail(reader.find(key), error.fault().problem, error.fault().cure);
    }
  }
  if (std::ranges::any_of(voce_keys, [&](const char* key) { return reader.find(key) != nullptr; })) {
    measurement::VocePrior prior = rig.prior.value_or(measurement::VocePrior{});
    const double least = prior.metal.empty() ? 0.0 : 1.0;
    reader.read(voce_keys[0], prior.sigma0_mpa, {5.0, 2e4});
    reader.read(voce_keys[1], prior.r0_mpa, {least, 1e6});
    reader.read(voce_keys[2], prior.r_inf_mpa, {least, 2e4});
    reader.read(voce_keys[3], prior.b, {least, 1e4});
    rig.prior = prior;
  } else if (!has_base && !has_metal) {
    rig.prior.reset();
  }
  reader.read("specimen.modulus_gpa", rig.elasticity.modulus_mpa, {1.0, 1200.0}, 1e3);
  reader.read("specimen.poisson", rig.elasticity.poisson, {0.0, 0.49});
}

std::string text_of(const Range& range) {
  return range.width() > 0.0 ? fmt::format("[{:.9g}, {:.9g}]", range.low, range.high)
                             : fmt::format("{:.9g}", range.low);
}

}  // namespace

Rig read_rig(const File& file) {
  const TomlFile reader = open_rig(file);
  Rig rig;
  const auto base = reader.word("base");
  if (base) {
    const auto preset = measurement::preset_rig(*base);
    if (!preset) {
      reader.fail(reader.find("base"), fmt::format("the preset '{}' is unknown", *base),
                  "name paper or a hardness scale such as HR30N");
    }
    rig = *preset;
  } else {
    for (const char* key : {"indenter.shape", "indenter.radius_mm",
                            reader.find("test.depth_um") != nullptr ? "test.depth_um" : "test.force_n",
                            "specimen.thickness_mm", "specimen.modulus_gpa"}) {
      if (reader.find(key) == nullptr) {
        reader.fail(nullptr, fmt::format("the rig does not state {}", key),
                    "add it, or start from a preset with base = \"paper\"");
      }
    }
  }
  if (const auto shape = reader.word("indenter.shape")) {
    if (!is_one_of(*shape, "sphere rockwell")) {
      reader.fail(reader.find("indenter.shape"), fmt::format("the shape '{}' is unknown", *shape),
                  "write sphere or rockwell");
    }
    rig.shape = *shape == "sphere" ? TipShape::sphere : TipShape::rockwell;
  }
  reader.read("indenter.radius_mm", rig.tip_radius_mm, {1e-4, 20.0});
  reader.read("indenter.modulus_gpa", rig.tip_elasticity.modulus_mpa, {50.0, std::numeric_limits<double>::infinity()},
              1e3);
  reader.read("indenter.poisson", rig.tip_elasticity.poisson, {0.0, 0.49});
  if (const toml::node* depth = reader.find("test.depth_um")) {
    if (reader.find("test.force_n") != nullptr) {
      reader.fail(depth, "the rig states both a force and a depth", "keep the one that the machine controls");
    }
    rig.force_n = 0.0;
  }
  reader.read("test.force_n", rig.force_n, {1e-6, 1e5});
  reader.read("test.depth_um", rig.depth_um, {1e-3, 1e4});
  reader.read("test.friction", rig.friction, {0.0, 0.5});
  reader.read("test.compliance_nm_per_n", rig.compliance_nm_per_n, {-1e4, 1e4});
  reader.read("specimen.thickness_mm", rig.thickness_mm, {1e-3, 500.0});
  reader.read("specimen.radius_mm", rig.edge_distance_mm, {1e-3, 2000.0});
  reader.read("specimen.coating_um", rig.coating_um, {0.0, 200.0});
  read_material(reader, base.has_value(), rig);
  return rig;
}

std::string to_toml(const Rig& rig) {
  std::string text = fmt::format(
      "[indenter]\nshape = \"{}\"\nradius_mm = {}\nmodulus_gpa = {:.9g}\npoisson = {:.9g}\n\n"
      "[test]\n{} = {:.9g}\nfriction = {}\ncompliance_nm_per_n = {}\n\n"
      "[specimen]\nthickness_mm = {:.9g}\nradius_mm = {:.9g}\ncoating_um = {:.9g}\nmodulus_gpa = {:.9g}\npoisson = "
      "{:.9g}\n",
      rig.shape == TipShape::sphere ? "sphere" : "rockwell", text_of(rig.tip_radius_mm),
      rig.tip_elasticity.modulus_mpa / 1e3, rig.tip_elasticity.poisson, rig.force_n > 0.0 ? "force_n" : "depth_um",
      rig.force_n > 0.0 ? rig.force_n : rig.depth_um, text_of(rig.friction), text_of(rig.compliance_nm_per_n),
      rig.thickness_mm, rig.edge_distance_mm, rig.coating_um, rig.elasticity.modulus_mpa / 1e3, rig.elasticity.poisson);
  if (const auto& prior = rig.prior) {
    text +=
        fmt::format("\n[prior]\n{}sigma0_mpa = {}\nr0_mpa = {}\nr_inf_mpa = {}\nb = {}\n",
                    prior->metal.empty() ? "" : fmt::format("metal = \"{}\"\n", prior->metal),
                    text_of(prior->sigma0_mpa), text_of(prior->r0_mpa), text_of(prior->r_inf_mpa), text_of(prior->b));
  }
  return text;
}

std::string to_commented_toml(const Rig& rig) {
  const std::map<std::string, const char*> remarks{
      {"indenter.shape", "sphere, or rockwell for a 120 degree cone with a rounded end"},
      {"indenter.radius_mm", "one number, or a range [low, high] that is estimated with the result"},
      {"indenter.modulus_gpa", "1140 for diamond, 620 for carbide, inf for a rigid tip"},
      {"test.force_n", "the peak force; or depth_um in its place"},
      {"test.friction", "a range is estimated; one number is taken as known"},
      {"test.compliance_nm_per_n", "of all the machine behind the tip; 'sheetlab calibrate' narrows it"},
      {"specimen.radius_mm", "the distance to the nearest edge"},
      {"specimen.coating_um", "zinc"},
      {"prior.metal", "steel or aluminium; the ranges below are then even in the logarithm"},
      {"prior.sigma0_mpa", "what the material may be: sigma0 + r0 e + r_inf (1 - exp(-b e))"}};
  const std::string plain = to_toml(rig);
  std::string text = "# A rig for sheetlab. Use it with --rig FILE.\n\n";
  std::string section;
  LineReader lines(plain);
  while (const auto line = lines.next()) {
    section = line->starts_with('[') ? std::string(line->substr(1, line->size() - 2)) : section;
    const auto remark = remarks.find(section + "." + std::string(line->substr(0, line->find(' '))));
    text += remark == remarks.end() ? fmt::format("{}\n", *line) : fmt::format("{:31} # {}\n", *line, remark->second);
  }
  return text;
}

}  // namespace sheetlab::io
