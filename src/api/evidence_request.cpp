#include "api/evidence_request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "api/evidence_text.hpp"
#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/photo/indent_photo.hpp"
#include "indentation/profile_shape.hpp"
#include "indentation/surface/colour_map.hpp"
#include "indentation/surface/map_profile.hpp"
#include "indentation/surface/trace_profile.hpp"
#include "io/file_kind.hpp"
#include "io/image_file.hpp"
#include "io/trace_file.hpp"

namespace sheetlab::api {
using indentation::IndentView;
namespace {

class EvidenceReader {
 public:
  EvidenceReader(const ReadingOptions& options, Inputs& inputs) : options_(options), inputs_(inputs) {}

  using Add = void (EvidenceReader::*)(const io::File&, double force_n);

  void read_each(const std::vector<std::string>& names, Add add) {
    for (const std::string& name : names) {
      const auto [path, force_n] = split_force(name);
      const io::File file = inputs_.read(path);
      if (std::ranges::count(hashes_, inputs_.hashes().back()) > 0) {
        throw InputError(
            {.file = path, .problem = "the same measurement is given twice", .cure = "name each file once"});
      }
      hashes_.push_back(inputs_.hashes().back());
      (this->*add)(file, force_n);
    }
  }

  void add_any(const io::File& file, double force_n) {
    using enum io::FileKind;
    const io::FileKind kind = io::recognise(file);
    if (kind == curve || (kind == unknown && !options_.curve.force_column.empty())) {
      add_curves(file, force_n);
    } else if (kind == profile) {
      add_trace(file, force_n);
    } else if (kind == height_map) {
      add_height_map(file, force_n);
    } else if (kind == photo) {
      options_.colour_range_um.empty() ? add_photo(file, force_n) : add_colour_map(file, force_n);
    } else {
      throw InputError({.file = file.path,
                        .line = 1,
                        .problem = "this is no curve, profile, height map or photo of an indent",
                        .cure = "name the columns with units, like force [N] and depth [um], or say what it is with "
                                "--curve or --profile"});
    }
  }

  void add_curves(const io::File& file, double force_n) {
    std::vector<measurement::Curve> curves = io::read_curves(file, options_.curve);
    if (options_.test > std::ssize(curves)) {
      throw InputError({.file = file.path,
                        .problem = fmt::format("there is no test {}", options_.test),
                        .cure = fmt::format("choose one from 1 to {}", curves.size())});
    }
    for (int test = 1; test <= std::ssize(curves); ++test) {
      if (options_.test == 0 || options_.test == test) {
        read_.evidence.curves.push_back({std::move(curves[test - 1]), force_n});
      }
    }
  }

  void add_trace(const io::File& file, double force_n) {
    add_profile(indentation::profile_of(io::read_trace(file)), force_n);
  }

  void add_height_map(const io::File& file, double force_n) {
    add_map(io::read_height_map(file, options_.map), IndentView::Kind::height_map, force_n);
  }

  void add_colour_map(const io::File& file, double force_n) {
    if (options_.colour_range_um.size() != 2) {
      throw InputError({.file = file.path,
                        .problem = "the heights of the colours are unknown",
                        .cure = "add --colour-range LOW HIGH, in um"});
    }
    const auto reading = indentation::heights_of(
        io::read_image(file),
        {options_.colour_range_um[0], options_.colour_range_um[1], pixel_um(file), options_.palette});
    read_.warnings.insert(read_.warnings.end(), reading.warnings.begin(), reading.warnings.end());
    add_map(reading.map, IndentView::Kind::colour_map, force_n);
  }

  void add_photo(const io::File& file, double force_n) {
    const double scale_um = pixel_um(file);
    const measurement::Image photo = io::read_image(file);
    const indentation::PhotoIndent indent = indentation::measure_indent(photo);
    read_.evidence.views.push_back(indentation::view_of(photo, indent, scale_um));
    add_diameter({file.path.string(), scale_um * indent.diameter_px, scale_um * indent.uncertainty_px, force_n});
    figures_["ovality_percent"].push_back(100.0 * indent.ovality);
  }

  void add_diameter(indentation::DiameterEvidence diameter) {
    figures_["diameter_um"].push_back(diameter.diameter_um);
    read_.evidence.diameters.push_back(std::move(diameter));
  }

  ReadEvidence finish() && {
    // A diameter that was measured as such goes before one read off a profile.
    if (!figures_.contains("diameter_um") && !profile_diameters_um_.empty()) {
      figures_["diameter_um"] = profile_diameters_um_;
    }
    for (const auto& [name, values] : figures_) {
      read_.measured.emplace_back(name, mean(values));
    }
    return std::move(read_);
  }

 private:
  [[nodiscard]] double pixel_um(const io::File& file) const {
    if (!(options_.pixel_um > 0.0)) {
      throw InputError({.file = file.path, .problem = "the image's scale is unknown", .cure = "add --pixel-size UM"});
    }
    return options_.pixel_um;
  }

  void add_map(const measurement::HeightMap& map, IndentView::Kind kind, double force_n) {
    add_profile(indentation::profile_of(map), force_n);
    const measurement::Profile& profile = read_.evidence.profiles.back().profile;
    read_.evidence.views.push_back(indentation::view_of(map, profile, kind));
    figures_["pile_up_scatter_um"].push_back(profile.pile_up_scatter_um);
  }

  void add_profile(measurement::Profile profile, double force_n) {
    const auto [bottom_um, top_um] = std::ranges::minmax(profile.height_um);
    profile_diameters_um_.push_back(2.0 * indentation::shape_of({profile.radius_um, profile.height_um}).dark_radius_um);
    figures_["residual_depth_um"].push_back(-bottom_um);
    figures_["pile_up_um"].push_back(top_um);
    read_.evidence.profiles.push_back({std::move(profile), force_n});
  }

  const ReadingOptions& options_;
  Inputs& inputs_;
  std::vector<std::string> hashes_;
  ReadEvidence read_;
  std::map<std::string, std::vector<double>> figures_;
  std::vector<double> profile_diameters_um_;
};

}  // namespace

ReadEvidence read_evidence(const EvidenceRequest& request, Inputs& inputs) {
  EvidenceReader reader(request.reading, inputs);
  reader.read_each(request.files, &EvidenceReader::add_any);
  reader.read_each(request.curves, &EvidenceReader::add_curves);
  reader.read_each(request.profiles, &EvidenceReader::add_trace);
  reader.read_each(request.height_maps, &EvidenceReader::add_height_map);
  reader.read_each(request.colour_maps, &EvidenceReader::add_colour_map);
  reader.read_each(request.photos, &EvidenceReader::add_photo);
  for (const std::string& text : request.diameters_um) {
    reader.add_diameter(parse_diameter(text));
  }
  ReadEvidence read = std::move(reader).finish();
  indentation::Evidence& evidence = read.evidence;
  std::ranges::transform(request.hardnesses, std::back_inserter(evidence.hardnesses), parse_hardness);
  if (evidence.curves.empty() && evidence.profiles.empty() && evidence.diameters.empty() &&
      evidence.hardnesses.empty()) {
    throw InputError(
        {.problem = "no measurement is given",
         .cure = "name a file, or use --curve, --profile, --height-map, --photo, --diameter or --hardness"});
  }
  return read;
}

Json options_json(const EvidenceRequest& request) {
  const ReadingOptions& reading = request.reading;
  const Json all{{"files", request.files},
                 {"curves", request.curves},
                 {"profiles", request.profiles},
                 {"height_maps", request.height_maps},
                 {"colour_maps", request.colour_maps},
                 {"photos", request.photos},
                 {"diameters", request.diameters_um},
                 {"hardnesses", request.hardnesses},
                 {"force_column", reading.curve.force_column},
                 {"force_unit", reading.curve.force_unit},
                 {"depth_column", reading.curve.depth_column},
                 {"depth_unit", reading.curve.depth_unit},
                 {"map_pitch_um", reading.map.pitch_um},
                 {"map_unit", reading.map.unit},
                 {"test", reading.test},
                 {"pixel_size_um", reading.pixel_um},
                 {"colour_range_um", reading.colour_range_um},
                 {"palette", reading.palette}};
  Json given = Json::object();
  for (const auto& [key, value] : all.items()) {
    if (value != Json(value.type())) {
      given[key] = value;
    }
  }
  return given;
}

}  // namespace sheetlab::api
